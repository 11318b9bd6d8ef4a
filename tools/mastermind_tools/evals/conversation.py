"""One game as one conversation, and its score."""

from collections.abc import Mapping
from math import sqrt
from statistics import fmean, stdev

import anyio
from inspect_ai.model import ChatMessageUser, ModelOutput
from inspect_ai.scorer import Metric, SampleScore, Score, Scorer, Target, Value, metric, scorer
from inspect_ai.solver import Generate, Solver, TaskState, solver

from mastermind_api.wire.solving import ReviewRequest
from mastermind_core import InvalidGuess, read_guess
from mastermind_tools.evals import prompts
from mastermind_tools.measuring import transcripts
from mastermind_tools.measuring.outcomes import Outcome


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
    if output.stop_reason in ("max_tokens", "model_length"):
        return so_far.refused(output.completion, prompts.CUT_OFF), prompts.refusal(prompts.CUT_OFF)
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
        marks = [sample.score.metadata or {} for sample in scores]
        fair = [mark["expected_attempts"] for mark in marks if mark.get("expected_attempts")]
        return {
            **_with_error("win_rate", [sample.score.as_float() for sample in scores]),
            **_with_error("expected_attempts", fair),
            **{name: sum(mark[name] for mark in marks) for name in ("refusals", "cut_off")},
        }

    return compute


def _with_error(name: str, values: list[float]) -> dict[str, float | None]:
    error = stdev(values) / sqrt(len(values)) if len(values) > 1 else None
    return {name: fmean(values) if values else None, f"{name}_stderr": error}


@scorer(metrics=[figures()])
def won() -> Scorer:
    one_at_a_time = anyio.CapacityLimiter(1)

    async def score(state: TaskState, target: Target) -> Score | None:
        if (transcript := state.store.get("transcript")) is None:
            return None  # A limit on time or tokens ended the conversation, and not the game.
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
