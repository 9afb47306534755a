"""Telling a picture by its first bytes, which needs neither Pillow nor NumPy."""


def is_picture(content: bytes) -> bool:
    """Whether `content` starts as a PNG, JPEG or WebP file does."""
    is_webp = content[:4] == b"RIFF" and content[8:12] == b"WEBP"
    return is_webp or content.startswith((b"\x89PNG", b"\xff\xd8\xff"))
