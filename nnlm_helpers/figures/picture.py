"""What every figure function returns."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Picture:
    """SVG or HTML that a cell shows as it is, and that a widget puts in its display."""

    markup: str
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_options: object) -> dict[str, str]:
        kind = "image/svg+xml" if self.markup.startswith("<svg") else "text/html"
        return {kind: self.markup, "text/plain": self.description}
