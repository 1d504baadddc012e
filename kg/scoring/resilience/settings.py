"""The method's names and settings. Nothing here needs numpy."""

from dataclasses import dataclass

from kg.domain.errors import InputError

UNITS = ("risk", "part", "crane", "project", "province")
INDICATORS = ("deaths", "serious_injuries", "loss_cny", "severity", "frequency")
TIERS = ("very_weak", "weak", "moderate", "strong", "very_strong")
# Raise it with any change that alters a score, so that stored scores are made again.
METHOD = 1

_CHOICES = {
    "interval": ("evidence", "paper"),
    "bins": ("quantile", "equal", "natural"),
    "imputation": ("median", "mean", "complete"),
    "without": (None, *INDICATORS),
}
_WHOLE = {"min_accidents": (0, 10**9), "draws": (40, 100_000), "seed": (0, 2**32 - 1), "repeats": (1, 100)}
_SHARES = {"noise": (0, 1), "trim": (0, 0.25), "gamma": (0, 1), "mbi_weight": (0, 1), "rdi_weight": (0, 1)}


@dataclass(frozen=True)
class Settings:
    min_accidents: int = 5
    interval: str = "evidence"
    draws: int = 500
    noise: float = 0.05
    seed: int = 0
    bins: str = "quantile"
    # Both of these concern the loss alone.
    imputation: str = "median"
    trim: float = 0.01
    severity: tuple[float, ...] = (1, 3, 7, 9)
    without: str | None = None
    # The paper's γ, λ and ρ.
    gamma: float = 0.2
    mbi_weight: float = 0.1
    rdi_weight: float = 0.1
    # Of the classifiers' cross-validation.
    repeats: int = 3

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in choices:
                raise InputError(f"{name} is {getattr(self, name)!r}; write one of {', '.join(filter(None, choices))}")
        for name, (least, most) in (_WHOLE | _SHARES).items():
            value, whole = getattr(self, name), name in _WHOLE
            if not isinstance(value, int if whole else int | float) or not least <= value <= most:
                raise InputError(f"{name} is {value!r}; write a {'whole ' * whole}number from {least} to {most}")
        codes = self.severity if isinstance(self.severity, list | tuple) else ()
        numbers = [code for code in codes if isinstance(code, int | float) and 0 < code <= 1000]
        if len(numbers) != 4 or sorted(set(numbers)) != list(codes):
            raise InputError(f"severity is {self.severity!r}; write four rising numbers, such as [1,3,7,9]")
        object.__setattr__(self, "severity", tuple(codes))
