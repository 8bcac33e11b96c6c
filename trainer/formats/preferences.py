"""A learner's settings, as stored and as the settings form sends them."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from trainer.scheduling.learner import Habits
from trainer.scheduling.memory import Policy


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: Literal["ja", "en"] = "en"
    theme: Literal["auto", "light", "dark"] = "auto"
    voice: Literal["chant", "paced", "gtts"] = "chant"
    romaji: Literal["fade", "always", "never"] = "never"
    primer: bool = False
    naming: Literal["choose", "type"] = "choose"
    recite: bool = False
    new_cards_a_day: int = Field(default=5, ge=0, le=30)
    reviews_a_day: int = Field(default=60, ge=10, le=400)
    longest_interval_days: int = Field(default=30, ge=3, le=365)

    @property
    def habits(self) -> Habits:
        return Habits(
            new_cards_a_day=self.new_cards_a_day,
            reviews_a_day=self.reviews_a_day,
            reads_kana=not self.primer,
            recites=self.recite,
            types_names=self.naming == "type",
        )

    @property
    def policy(self) -> Policy:
        return Policy(longest_interval_days=self.longest_interval_days)
