"""The one window: its tabs, and what is wrong with the app as a whole."""

from collections.abc import Callable
from enum import IntEnum
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QStackedWidget, QTabBar, QWidget

from app.clips.fields import take_over_copying
from app.compose.compose_page import ComposePage
from app.compose.editor import dropped_files
from app.compose.review_page import ReviewPage
from app.look.files import choose_file
from app.look.notice import Notice
from app.look.status import StatusLine
from app.look.widgets import (
    STRETCH,
    Picture,
    column,
    framed,
    icon_button,
    literal,
    named,
    row,
    shortened,
)
from app.pages.exposure import ExposurePage
from app.pages.settings import SettingsPage
from app.pages.welcome import WelcomePage
from app.platform import Clip, Hotkeys
from app.services import Services


class Tab(IntEnum):
    COMPOSE = 0
    REVIEW = 1
    EXPOSURE = 2
    SETTINGS = 3


class Window(QMainWindow):
    """Every page but the first is built when it is first opened, which keeps the start quick."""

    closed = Signal()

    def __init__(self, services: Services, hotkeys: Hotkeys) -> None:
        super().__init__()
        self.setWindowTitle("ChatGuard")
        self.setAcceptDrops(True)
        self._services, self._hotkeys = services, hotkeys
        self._on_focus: Callable[[], None] | None = None
        self.compose = ComposePage(services)
        self.compose.editor.files_pasted.connect(self._review_dropped)
        self.pages = QStackedWidget()
        self._add_page(self.compose)
        self.tabs = named(QTabBar(drawBase=False, expanding=False), "Pages")
        self.tabs.setUsesScrollButtons(False)
        for tab in Tab:
            self.tabs.addTab(tab.name.capitalize())
            QShortcut(QKeySequence(f"Ctrl+{tab + 1}"), self, lambda tab=tab: self.open_tab(tab))
        self.tabs.setTabVisible(Tab.REVIEW, False)
        self.tabs.currentChanged.connect(lambda index: self._show_page(self._page(Tab(index))))
        self.tabs.tabBarClicked.connect(self._click_tab)
        self.clip_status = StatusLine("caption", 15)
        self.menu = QMenu(self)
        menu_button = icon_button("menu", "Menu", lambda: None)
        menu_button.setMenu(self.menu)
        QShortcut(QKeySequence("F10"), self, menu_button.showMenu)
        bar = row(Picture("chatguard", 24), self.tabs, STRETCH, self.clip_status, menu_button)
        bar.setContentsMargins(16, 0, 12, 0)
        self.notices = column(gap=0)
        self.notices.setContentsMargins(16, 0, 16, 0)
        self.setCentralWidget(framed(column(framed(bar, "bar"), self.notices, self.pages, gap=0)))
        self.resize(980, 660)

        services.clips.changed.connect(self._show_clip_status)
        services.preferences.forgotten.connect(lambda: self.tabs.setTabVisible(Tab.REVIEW, False))
        first_run = not services.preferences.settings.state.first_run_done
        self._show_page(self.welcome if first_run else self.compose)

    @cached_property
    def welcome(self) -> WelcomePage:
        def try_sample() -> None:
            self.open_tab(Tab.COMPOSE)
            self.compose.show_sample()

        return WelcomePage(try_sample, lambda: self.open_tab(Tab.COMPOSE))

    @cached_property
    def review(self) -> ReviewPage:
        page = ReviewPage(self._services)
        page.reply_requested.connect(self._reply_to)
        page.editor.files_pasted.connect(self._review_dropped)
        return page

    @cached_property
    def exposure(self) -> ExposurePage:
        return ExposurePage(self._services.preferences, self.compose.sent)

    @cached_property
    def settings(self) -> SettingsPage:
        return SettingsPage(self._services.preferences, self._hotkeys.why_unavailable())

    def add_notice(self) -> Notice:
        notice = Notice()
        notice.setProperty("banner", True)
        self.notices.addWidget(notice)
        return notice

    def present(self, then: Callable[[], None] | None = None) -> None:
        """Come to the front, and call `then` once the window has the focus."""
        self._on_focus = then or self._on_focus
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        self._use_focus()

    def open_tab(self, tab: Tab) -> None:
        preferences = self._services.preferences
        if tab is Tab.COMPOSE and not preferences.settings.state.first_run_done:
            preferences.finish_first_run()
        if self.tabs.isTabVisible(tab):
            self.tabs.setCurrentIndex(tab)
            self._show_page(self._page(tab))
            self._page(tab).setFocus()

    def review_clip(self, clip: Clip) -> None:
        self.review.show_clip(clip, self.compose.conversation.my_names)
        self._open_review("Clipboard")

    def review_file(self, path: Path) -> None:
        self.review.show_file(path, self.compose.conversation.my_names)
        self._open_review(literal(shortened(path.name, 24)))

    def choose_file(self) -> None:
        self.present()
        choose_file(self, "Check a file", self.review_file)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if dropped_files(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the source deletes it
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        files = dropped_files(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if len(files) == 1 and self.tabs.currentIndex() == Tab.EXPOSURE:
            self.exposure.open_export(files[0])
        else:
            self._review_dropped(files)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange:
            self._use_focus()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        self.closed.emit()

    def _click_tab(self, index: int) -> None:
        if index >= 0:  # also the current tab: Compose is that while the welcome shows
            self.open_tab(Tab(index))

    def _use_focus(self) -> None:
        if self._on_focus and self.isActiveWindow():
            then, self._on_focus = self._on_focus, None
            then()

    def _page(self, tab: Tab) -> QWidget:
        page: QWidget = getattr(self, tab.name.lower())
        return page

    def _add_page(self, page: QWidget) -> None:
        self.pages.addWidget(page)
        take_over_copying(page, self._services.clips)

    def _show_page(self, page: QWidget) -> None:
        if self.pages.indexOf(page) < 0:
            self._add_page(page)
        self.pages.setCurrentWidget(page)
        if not self.tabs.hasFocus():
            page.setFocus()

    def _open_review(self, title: str) -> None:
        self.tabs.setTabText(Tab.REVIEW, title)
        self.tabs.setTabVisible(Tab.REVIEW, True)
        self.open_tab(Tab.REVIEW)
        self.present()

    def _review_dropped(self, files: list[Path]) -> None:
        self.review_file(files[0])
        if len(files) > 1:
            self.review.notice.warn("Only the first file is checked. For many, use chatguard scan.")

    def _reply_to(self, chat: str) -> None:
        self.compose.pane.read(chat)
        self.open_tab(Tab.COMPOSE)

    def _show_clip_status(self) -> None:
        clips = self._services.clips
        self.clip_status.show_state(clips.icon_name, shortened(clips.summary, 64))
