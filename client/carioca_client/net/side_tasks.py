"""A task that lasts as long as another, with errors raised as they are and not in groups."""

from collections.abc import Awaitable, Callable

import trio

Work = Callable[[], Awaitable[object]]


async def run_beside(main: Work, side: Work) -> None:
    """Returns when `main` does. An error in either ends both."""
    try:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(side)
            await main()
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        raise _first_of(group) from None


def _first_of(error: BaseException) -> BaseException:
    return _first_of(error.exceptions[0]) if isinstance(error, BaseExceptionGroup) else error
