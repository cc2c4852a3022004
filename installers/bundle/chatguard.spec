# The one PyInstaller spec. It freezes the installed wheel, never the checkout.
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.building.datastruct import normalize_toc
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from guard.text.special_cases import DATA_FILES as SPACY_FILES

sys.path.append(str(Path(SPECPATH).parents[1]))  # last, so that the wheel's packages win
from installers.bundle.contents import UNUSED_MODULES, pruned
from installers.project import CONSOLE, IDENTIFIER, PUBLISHER, VERSION, WINDOWED

sys.path.pop()


def modules_of(package):
    """Read from the files, since importing would fail for the other systems' adapters."""
    folder = Path(str(files(package)))
    paths = (path.relative_to(folder.parent).with_suffix("") for path in folder.rglob("*.py"))
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def draw_icon(name, pixels):
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    reader = QImageReader(str(files("app.resources") / "icons" / "chatguard.svg"))
    reader.setScaledSize(QSize(pixels, pixels))
    path = str(Path(workpath, name))
    if not reader.read().save(path):
        raise SystemExit(f"could not draw {name}")
    return path


def windows_details(name):
    """Task Manager shows these, and AppLocker's publisher rules match on them."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = {
        "CompanyName": PUBLISHER,
        "FileDescription": "ChatGuard",
        "FileVersion": VERSION,
        "OriginalFilename": f"{name}.exe",
        "ProductName": "ChatGuard",
        "ProductVersion": VERSION,
    }
    table = info.StringTable("040904B0", [info.StringStruct(*item) for item in texts.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    fixed = info.FixedFileInfo(filevers=numbers, prodvers=numbers)
    version = info.VSVersionInfo(fixed, [info.StringFileInfo([table]), language])
    return {"version": version, "icon": draw_icon("chatguard.ico", 256)}


def launcher(name, console):
    details = windows_details(name) if sys.platform == "win32" else {}
    return EXE(
        PYZ(analysis.pure),
        analysis.scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        disable_windowed_traceback=True,  # an exception's message may quote the user's text
        **details,
    )


analysis = Analysis(
    [str(files("guard") / "__main__.py")],
    # Commands, file formats and number checkers are imported by name.
    hiddenimports=[*modules_of("guard"), *modules_of("app"), *collect_submodules("stdnum")],
    datas=[
        *collect_data_files("guard"),
        *collect_data_files("app"),
        *collect_data_files("spacy", include_py_files=True, includes=SPACY_FILES),
        *copy_metadata("chatguard"),
    ],
    hookspath=[str(Path(SPECPATH, "hooks"))],
    excludes=UNUSED_MODULES,
    # Modules as files: the launchers share one copy, and the LGPL ones can be replaced.
    noarchive=True,
)
folder = COLLECT(
    launcher(CONSOLE, console=True),
    launcher(WINDOWED, console=False),
    normalize_toc(pruned(analysis.binaries + analysis.datas)),
    name="chatguard",
)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="ChatGuard.app",
        icon=draw_icon("chatguard.icns", 1024),
        bundle_identifier=IDENTIFIER,
        version=VERSION,
        info_plist={
            "CFBundleExecutable": WINDOWED,
            "CFBundleVersion": VERSION,
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.0",
            "LSUIElement": True,  # in the menu bar, not the Dock
        },
    )
