"""Pages, scripts and styles go out compressed. Streams never do: a compressor would hold their events back."""

from flask import Flask
from flask_compress import Compress


def install(app: Flask) -> None:
    app.config.update(
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_STREAMS=False,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    Compress(app)
