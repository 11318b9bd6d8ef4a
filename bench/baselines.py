"""What the service is measured against: `python -m bench.baselines bare|tutorial --port N`."""

import argparse
import os
from collections.abc import Iterator
from typing import Annotated

import uvicorn
from fastapi import Depends, FastAPI, HTTPException
from pydantic import BaseModel
from sqlalchemy import ForeignKey, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship

from bench.seed import CODE
from mastermind_api.server.worker import tune_process
from mastermind_core import check_guess, score_guess


class NewGuess(BaseModel):
    guess: str


class Score(BaseModel):
    exact: int
    misplaced: int


class Base(DeclarativeBase):
    pass


class GuessRow(Base):
    __tablename__ = "guesses"
    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[str] = mapped_column(ForeignKey("games.id"), index=True)
    guess: Mapped[str]
    exact: Mapped[int]
    misplaced: Mapped[int]


class GameRow(Base):
    __tablename__ = "games"
    id: Mapped[str] = mapped_column(primary_key=True)
    code: Mapped[str]
    attempts: Mapped[int] = mapped_column(default=0)
    guesses: Mapped[list[GuessRow]] = relationship()


def scored(code: str, guess: str) -> Score:
    if not check_guess(guess, 4, "ABCDEF"):
        raise HTTPException(422)
    exact, misplaced = score_guess(code, guess)
    return Score(exact=exact, misplaced=misplaced)


def add_bare(app: FastAPI) -> None:
    @app.post("/games/{game_id}/guesses", status_code=201)
    async def guess(game_id: str, body: NewGuess) -> Score:
        return scored(CODE, body.guess)


def add_tutorial(app: FastAPI) -> None:
    url = os.environ["MASTERMIND_DATABASE_URL"]
    engine = create_engine(url, connect_args={"check_same_thread": False})
    Base.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add_all(GameRow(id=str(number), code=CODE) for number in range(10_000))

    def get_session() -> Iterator[Session]:
        with Session(engine) as session:
            yield session

    @app.post("/games/{game_id}/guesses", status_code=201)
    def guess(
        game_id: str, body: NewGuess, session: Annotated[Session, Depends(get_session)]
    ) -> Score:
        game = session.get_one(GameRow, game_id)
        score = scored(game.code, body.guess)
        game.guesses.append(GuessRow(guess=body.guess, **score.model_dump()))
        game.attempts += 1
        session.commit()
        return score


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("design", choices=["bare", "tutorial"])
    parser.add_argument("--port", type=int)
    options, _ = parser.parse_known_args()
    # With the same advantages as the service: no telemetry, its route first, a tuned collector.
    app = FastAPI(openapi_url=None, telemetry={"tracing": False, "metrics": False, "logs": False})
    (add_bare if options.design == "bare" else add_tutorial)(app)
    app.get("/health")(lambda: "ok")
    tune_process()
    print(f"http://127.0.0.1:{options.port}", flush=True)
    uvicorn.run(app, port=options.port, access_log=False, server_header=False)
