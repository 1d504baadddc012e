"""Writing a user's file, never over another unasked."""

from pathlib import Path

from kg.domain.errors import InputError


def check_folder(folder: Path) -> None:
    if not folder.is_dir():
        raise InputError(f"{folder} is no folder; make it, or choose another")


def check_free(file: Path, overwrite: bool) -> None:
    if file.is_dir():
        raise InputError(f"{file} is a folder; choose another name")
    if file.exists() and not overwrite:
        raise InputError(f"{file} exists; choose another name, or add --overwrite")


def writable(path: str | Path, suffix: str, overwrite: bool) -> Path:
    file = Path(path).expanduser()
    check_folder(file.parent)
    if file.suffix.lower() != suffix:
        raise InputError(f"{file} must end in {suffix}")
    check_free(file, overwrite)
    return file


def save_new(path: str | Path, suffix: str, content: bytes, overwrite: bool) -> Path:
    file = writable(path, suffix, overwrite)
    file.write_bytes(content)
    return file
