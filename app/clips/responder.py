"""What a private clip leads to: a question, or masking in place with a way back."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from app.checking.failures import sentence
from app.checking.request import Request
from app.checking.standing import UNREAD, State, standing_of
from app.checking.worker import LONG_TEXT, Lane, Urgency
from app.clips.popup import Popup
from app.clips.triage import response, text_with_links
from app.look.notice import Offer
from app.masking.choices import Choices
from app.masking.names import Names
from app.masking.outgoing import Outgoing, mask
from app.platform import Clip, ClipChangedError, DesktopError, Snapshot
from app.services import Services
from guard.report import Report
from guard.settings import CLIP_ACTION, ClipAction
from guard.wording import counted


class Responder(QObject):
    review_requested = Signal(object)
    undoable = Signal(bool)

    def __init__(self, services: Services, popup: Popup) -> None:
        super().__init__(services.clips)
        self._services, self._clips, self.popup = services, services.clips, popup
        self._dismissed: set[int] = set()  # hashes, so that no old clip stays in memory
        self._asked = False
        self._way_back: tuple[Snapshot, Clip, Clip] | None = None
        self._masking: tuple[Clip, Snapshot | None] | None = None
        self._lane = Lane(services.worker, Urgency.OTHER)
        self._lane.finished.connect(self._write_masked)
        self._lane.failed.connect(self._refuse)
        self._clips.found.connect(self._respond)
        self._clips.replaced.connect(self._move_on)
        services.preferences.forgotten.connect(self._forget)

    def mask_clipboard(self) -> None:
        self._clips.read(self._mask)

    def _forget(self) -> None:
        self._dismissed.clear()
        self._lane.cancel()
        self._masking = None
        self._move_on()

    def _move_on(self) -> None:
        self._asked, self._way_back = False, None
        self.undoable.emit(False)
        self.popup.hide()

    def _respond(self, clip: Clip, report: Report, finished: bool) -> None:
        if hash(clip.text) in self._dismissed:
            return
        wanted = self._services.preferences.settings[CLIP_ACTION]
        action = response(text_with_links(clip), report, wanted)
        if action is ClipAction.MASK and finished:
            self._clips.clipboard.snapshot(clip, partial(self._mask_if_undoable, clip, report))
        elif action is not ClipAction.ICON and (not self._asked or self._is_asking):
            self._ask(clip, report, finished)

    @property
    def _is_asking(self) -> bool:
        return self.popup.isVisible() and "Mask" in self.popup.buttons

    def _ask(self, clip: Clip, report: Report, finished: bool = True) -> None:
        self._asked = True
        count = counted(len(report.findings), "private detail")
        self.popup.tell(
            State.FOUND,
            f"{count} in what you copied",
            "Have a look before you paste it." if finished else "Still checking the rest…",
            Offer("Review", lambda: self.review_requested.emit(clip)),
            Offer("Mask", partial(self._mask, clip)),
            Offer("Dismiss", partial(self._dismissed.add, hash(clip.text))),
        )

    def _mask_if_undoable(self, clip: Clip, report: Report, snapshot: Snapshot | None) -> None:
        if snapshot:
            self._start_masking(clip, snapshot)
        elif self._clips.holds(clip):
            self._ask(clip, report)

    def _mask(self, clip: Clip) -> None:
        if clip.unread:
            self._refuse(UNREAD[clip.unread])
        else:
            self._clips.clipboard.snapshot(clip, partial(self._start_masking, clip))

    def _start_masking(self, clip: Clip, snapshot: Snapshot | None) -> None:
        self._masking = clip, snapshot
        request = Request(clip.text, self._services.preferences.settings.clipboard_policy())
        names = Names(self._services.originals)  # each clip is a conversation of its own
        self._lane.submit(partial(mask, request, Choices(), names), len(clip.text))
        if len(clip.text) > LONG_TEXT:
            self._tell(State.CHECKING, "Masking the clipboard…", "Wait for it before you paste.")

    def _write_masked(self, outgoing: Outgoing) -> None:
        assert self._masking
        (clip, snapshot), self._masking = self._masking, None
        standing = standing_of(outgoing.report)
        if not outgoing.masked and not clip.links:
            self._tell(standing.state, "Nothing was masked", sentence(standing.words))
            return
        try:
            written = self._clips.write(outgoing.text, standing, replacing=clip)
        except ClipChangedError as error:
            self._refuse(str(error))
            return
        except DesktopError as error:  # some desktops let only a window write, after a click
            self._refuse(str(error), Offer("Review", lambda: self.review_requested.emit(clip)))
            return
        title = (
            f"{outgoing.summary} on the clipboard" if outgoing.masked else "hidden links removed"
        )
        self._way_back = (snapshot, clip, written) if snapshot else None
        self.undoable.emit(snapshot is not None)
        undo = [Offer("Undo", self.undo)] if snapshot else []
        detail = outgoing.doubts or "It is ready to paste."
        self._tell(standing.state, title.capitalize(), detail, *undo)

    def undo(self) -> None:
        """Put back every format of the clip that was last masked in place."""
        if self._way_back is None:
            return
        snapshot, original, written = self._way_back
        self._dismissed.add(hash(original.text))
        try:
            self._clips.put_back(snapshot, original, written)
        except DesktopError as error:
            self._tell(State.UNCHECKED, "Could not undo", str(error))

    def _refuse(self, reason: str, *offers: Offer) -> None:
        self._masking = None
        self._tell(State.UNCHECKED, "Nothing was masked", sentence(reason), *offers)

    def _tell(self, state: State, title: str, detail: str, *offers: Offer) -> None:
        self.popup.tell(state, title, detail, Offer("OK", self.popup.hide), *offers)
