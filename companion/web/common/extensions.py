"""The application uses two Flask extensions: one reads htmx's request headers, and one compresses replies."""

from flask import Flask
from flask_compress import Compress
from flask_htmx import HTMX

htmx = HTMX()  # This object is true during a request that htmx made.


def install(app: Flask) -> None:
    htmx.init_app(app)
    app.config.update(
        COMPRESS_MIMETYPES=["text/html", "text/css", "text/javascript", "image/svg+xml"],
        COMPRESS_ALGORITHM="gzip",
        COMPRESS_STREAMS=False,  # A compressor would hold a stream's events back.
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    Compress(app)
