"""Light and dark, following the system."""

from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from guard.taxonomy import Severity

RESOURCES = Path(str(files("app.resources")))
_SMALLEST_POINT_SIZE = 10.0


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    hover: str
    line: str
    edge: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    accent_wash: str
    link: str
    high: str
    high_wash: str
    medium: str
    medium_wash: str
    low: str
    low_wash: str

    def ink(self, severity: Severity) -> QColor:
        return QColor(getattr(self, severity))

    def wash(self, severity: Severity) -> QColor:
        return QColor(getattr(self, f"{severity}_wash"))


LIGHT = Colours(
    window="#f4f6f8",
    surface="#ffffff",
    hover="#eceff3",
    line="#e1e5eb",
    edge="#cbd2dc",
    text="#1b2330",
    muted="#5c6778",
    faint="#939dac",
    accent="#0c7f6e",
    accent_hover="#096b5d",
    accent_wash="#dff2ee",
    link="#0a7263",
    high="#c22f27",
    high_wash="#fde6e3",
    medium="#965c00",
    medium_wash="#fdf0d3",
    low="#2f5fc4",
    low_wash="#e4ecfc",
)
DARK = Colours(
    window="#15181d",
    surface="#1f242b",
    hover="#2a3039",
    line="#2e353f",
    edge="#434c59",
    text="#e8ecf1",
    muted="#a0aab8",
    faint="#6b7584",
    accent="#11846f",
    accent_hover="#15977f",
    accent_wash="#173a35",
    link="#55d1b8",
    high="#ff8d84",
    high_wash="#4a2726",
    medium="#f0b84f",
    medium_wash="#40331a",
    low="#8fb3ff",
    low_wash="#243353",
)


@cache
def icon(name: str) -> QIcon:
    return QIcon(str(RESOURCES / "icons" / f"{name}.svg"))


def colours() -> Colours:
    return DARK if QGuiApplication.palette().window().color() == QColor(DARK.window) else LIGHT


def follow_system(application: QApplication) -> None:
    application.setStyle("Fusion")
    font = application.font()
    font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_POINT_SIZE))
    application.setFont(font)
    application.setWindowIcon(icon("chatguard"))

    def adopt(scheme: Qt.ColorScheme) -> None:
        apply(application, DARK if scheme == Qt.ColorScheme.Dark else LIGHT)

    application.styleHints().colorSchemeChanged.connect(adopt)
    adopt(application.styleHints().colorScheme())


def apply(application: QApplication, chosen: Colours) -> None:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.surface), QColor(chosen.window))
    for text in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(text, QColor(chosen.text))
        palette.setColor(QPalette.ColorGroup.Disabled, text, QColor(chosen.muted))
    palette.setColor(role.Base, QColor(chosen.surface))
    palette.setColor(role.Highlight, QColor(chosen.accent))
    palette.setColor(role.HighlightedText, QColor("white"))
    application.setPalette(palette)
    size = application.font().pointSizeF()
    application.setStyleSheet(
        Template((RESOURCES / "style.qss").read_text(encoding="utf-8")).substitute(
            asdict(chosen),
            icons=(RESOURCES / "icons").as_posix(),
            title_size=round(size * 1.8),
            editor_size=round(size * 1.2),
            caption_size=round(size * 0.9),
        )
    )
