"""Handing a file to the player."""

import re

import flet as ft


async def download(title: str, extension: str, data: bytes) -> None:
    name = re.sub(r"[^\w\- ]+", "", title).strip() or "companion"
    picker = ft.FilePicker()
    await picker.save_file(file_name=f"{name}.{extension}", src_bytes=data)
