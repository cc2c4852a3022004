"""The Win32 calls in use. Without these signatures, ctypes cuts handles to 32 bits."""

import ctypes
import sys
from ctypes import c_int, c_size_t
from ctypes.wintypes import (
    BOOL,
    DWORD,
    HANDLE,
    HWND,
    LPARAM,
    LPCWSTR,
    LPMSG,
    LPVOID,
    LPWSTR,
    UINT,
    WPARAM,
)
from typing import Any

_HWND_MESSAGE = -3


def _library(name: str, **signatures: tuple[Any, ...]) -> ctypes.CDLL:
    if sys.platform != "win32":
        raise ImportError(f"{name} is a Windows library")
    library = ctypes.WinDLL(name)
    for function, (result, *arguments) in signatures.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


user32 = _library(
    "user32",
    CloseClipboard=(BOOL,),
    CreateWindowExW=(HWND, DWORD, LPCWSTR, LPCWSTR, DWORD, *[c_int] * 4, HWND, *[HANDLE] * 3),
    DestroyWindow=(BOOL, HWND),
    EmptyClipboard=(BOOL,),
    EnumClipboardFormats=(UINT, UINT),
    GetClipboardData=(HANDLE, UINT),
    GetClipboardFormatNameW=(c_int, UINT, LPWSTR, c_int),
    GetClipboardSequenceNumber=(DWORD,),
    GetMessageW=(BOOL, LPMSG, HWND, UINT, UINT),
    OpenClipboard=(BOOL, HWND),
    PostThreadMessageW=(BOOL, DWORD, UINT, WPARAM, LPARAM),
    RegisterClipboardFormatW=(UINT, LPCWSTR),
    RegisterHotKey=(BOOL, HWND, c_int, UINT, UINT),
    SetClipboardData=(HANDLE, UINT, HANDLE),
    UnregisterHotKey=(BOOL, HWND, c_int),
)
kernel32 = _library(
    "kernel32",
    GlobalAlloc=(HANDLE, UINT, c_size_t),
    GlobalFree=(HANDLE, HANDLE),
    GlobalLock=(LPVOID, HANDLE),
    GlobalSize=(c_size_t, HANDLE),
    GlobalUnlock=(BOOL, HANDLE),
)
gdi32 = _library(
    "gdi32",
    GetEnhMetaFileBits=(UINT, HANDLE, UINT, LPVOID),
    SetEnhMetaFileBits=(HANDLE, UINT, LPVOID),
)


def message_window() -> int:
    """An unseen window of the calling thread."""
    return int(user32.CreateWindowExW(0, "STATIC", None, *[0] * 5, _HWND_MESSAGE, *[None] * 3))
