"""One game as one conversation, and its score."""

from collections.abc import Hashable, Mapping
from statistics import fmean

import anyio
from inspect_ai.model import ChatMessageUser, ModelOutput
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from mastermind_api.wire.solving import ReviewRequest
from mastermind_core import InvalidGuess, read_guess
from mastermind_core.intervals import standard_error
from mastermind_tools.evals import prompts
from mastermind_tools.measuring import transcripts
from mastermind_tools.measuring.figures import averaged
from mastermind_tools.measuring.outcomes import Outcome

_UNSCORED = "unscored"  # A score's value. Inspect hides its own, NaN, from metrics.
_CAUSES = {
    "content_filter": "its content filter stopped the reply",
    "model_length": "the model's context was full",
    "tool_calls": "the reply was a call to a tool, and the task offers none",
}


class ProviderError(Exception):
    """A reply did not end normally, through no fault of the player's."""


@solver
def play_the_game() -> Solver:
    """A provider's error passes through `generate`, for Inspect to retry or to report."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        so_far = _outcome_in(state.metadata["start"])
        while not so_far.is_over:
            state = await generate(state)
            so_far, response = _take(state.output, so_far)
            if not so_far.is_over:
                state.messages.append(ChatMessageUser(content=response))
        seed = state.metadata["start"]["metadata"]["seed"]
        state.store.set("transcript", transcripts.fields_of(so_far, seed, str(state.model)))
        return state

    return solve


def _take(output: ModelOutput, so_far: Outcome) -> tuple[Outcome, str]:
    """The game after the model's reply, and what to tell it."""
    reason = "unknown" if output.empty else output.stop_reason
    if reason == "max_tokens":
        return so_far.refused(output.completion, prompts.CUT_OFF), prompts.refusal(prompts.CUT_OFF)
    if reason != "stop":
        cause = _CAUSES.get(reason, "it ended the reply early, and did not say why")
        raise ProviderError(f"The provider failed ({reason}): {cause}.")
    try:
        after = so_far.after(read_guess(output.completion, so_far.game.rules))
    except InvalidGuess as error:
        return so_far.refused(output.completion, str(error)), prompts.refusal(str(error))
    return after, prompts.score(after.game.rules, after.game.turns)


def _outcome_in(transcript: Mapping[str, object]) -> Outcome:
    request = ReviewRequest.model_validate(transcript)
    return transcripts.replayed(request, transcripts.Metadata.model_validate(request.metadata))


@metric(scores="unreduced")
def figures() -> Metric:
    def compute(scores: list[SampleScore]) -> Value:
        scored = [sample for sample in scores if sample.score.value != _UNSCORED]
        codes = [repr(_start_of(sample)) for sample in scored]
        marks = [sample.score.metadata or {} for sample in scored]
        wins = (sample.score.as_float() for sample in scored)
        fair = (mark["expected_attempts"] for mark in marks)
        return {
            **_with_error("win_rate", averaged(zip(codes, wins, strict=True))),
            **_with_error("expected_attempts", averaged(zip(codes, fair, strict=True))),
            **{name: sum(mark[name] for mark in marks) for name in ("refusals", "cut_off")},
            "unscored": len(scores) - len(scored),
        }

    return compute


def _start_of(sample: SampleScore) -> tuple[object, object]:
    """Its code, and a puzzle's clues."""
    start = (sample.sample_metadata or {})["start"]
    return start["code"], start["history"]


def _with_error(name: str, by_code: Mapping[Hashable, float]) -> dict[str, float | None]:
    values = list(by_code.values())
    error = standard_error(values) if len(values) > 1 else None
    return {name: fmean(values) if values else None, f"{name}_stderr": error}


@scorer(metrics=[figures()])
def won() -> Scorer:
    one_at_a_time = anyio.CapacityLimiter(1)

    async def score(state: TaskState, target: Target) -> Score:
        if (transcript := state.store.get("transcript")) is None:
            return Score(value=_UNSCORED, explanation="An error or a limit cut the game short.")
        outcome = _outcome_in(transcript)
        # Marking can take seconds, in which the other games must go on.
        win = await anyio.to_thread.run_sync(outcome.win, limiter=one_at_a_time)
        played = outcome.game.turns[outcome.clues :]
        return Score(
            value=int(win is not None),
            answer=" ".join(turn.guess for turn in played),
            explanation=outcome.refusals[-1].reason if outcome.fault else None,
            metadata={
                "expected_attempts": win and win.expected_attempts,
                "refusals": len(outcome.refusals),
                "cut_off": sum(refusal.reason == prompts.CUT_OFF for refusal in outcome.refusals),
                "transcript": transcript,
            },
        )

    return score
