"""The web application."""

from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.staticfiles import StaticFiles

LOCAL_NAMES = ["localhost", "127.0.0.1"]

# Vite names each file under assets/ for its contents, so only index.html can go stale.
FOR_EVER = "public, max-age=31536000, immutable"


def create_app(site: Path, routers: Iterable[APIRouter] = ()) -> FastAPI:
    """With no routers it only serves files."""
    app = FastAPI(title="HopeScope", docs_url=None, redoc_url=None)
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=LOCAL_NAMES)

    @app.middleware("http")
    async def set_caching(
        request: Request, call_next: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        response = await call_next(request)
        is_asset = request.url.path.startswith("/assets/") and response.status_code < 400
        response.headers["Cache-Control"] = FOR_EVER if is_asset else "no-cache"
        return response

    for router in routers:
        app.include_router(router)
    app.mount("/", StaticFiles(directory=site, html=True))
    return app
