"""The way to one page's `Page.*` and `Element.*` methods."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wxshot_core.devtools.automator import MiniProgram, Page, is_stale, may_have_happened
from wxshot_core.devtools.cdp import CdpTarget
from wxshot_core.devtools.channel import Dropped, Message, Refused, Unanswered
from wxshot_core.devtools.elements.node import Node
from wxshot_core.devtools.scripts import script
from wxshot_core.jsonc import as_list, as_object

Call = tuple[str, Mapping[str, object]]


class PageLink(ABC):
    def __init__(self, app: MiniProgram, page: Page) -> None:
        self.app, self.page = app, page

    @abstractmethod
    def ask_all(self, calls: Sequence[Call]) -> list[Message | Refused]:
        """Sends all before it waits. It raises only if the page has gone or does not answer."""

    @abstractmethod
    def act(self, what: str, method: str, node: Node, **params: object) -> None:
        """For a call that changes the app, and so is never sent twice."""

    def ask_each(self, method: str, each: Iterable[Mapping[str, object]]) -> list[Message]:
        """A refusal, as for an element that has gone, gives `{}`."""
        replies = self.ask_all([(method, params) for params in each])
        return [{} if isinstance(reply, Refused) else reply for reply in replies]

    def read(self, method: str, nodes: Sequence[Node], *names: str) -> list[dict[str, Any]]:
        """For the methods that take `names`. What is not told is None."""
        replies = self.ask_each(method, ({"names": names, **node.handle} for node in nodes))
        return [by_name(names, reply) for reply in replies]

    def call(self, what: str, node: Node, function: str, *arguments: object) -> None:
        self.act(what, "Element.callFunction", node, functionName=function, args=arguments)

    def trigger(self, what: str, node: Node, event: str, **detail: object) -> None:
        self.act(what, "Element.triggerEvent", node, type=event, detail=detail)


class AutomatorLink(PageLink):
    def ask_all(self, calls: Sequence[Call]) -> list[Message | Refused]:
        replies: list[Message | Refused] = []
        for request in [self.app.send(method, self._addressed(one)) for method, one in calls]:
            try:
                replies.append(self.app.reply(request))
            except Refused as refusal:
                if is_stale(refusal):
                    raise
                replies.append(refusal)
        return replies

    def act(self, what: str, method: str, node: Node, **params: object) -> None:
        self.app.act(what, self.app.send(method, self._addressed(params | node.handle)))

    def _addressed(self, params: Mapping[str, object]) -> Message:
        return {**params, "pageId": self.page.id}


class FrameLink(PageLink):
    """Over the debugging port, for when the automator's own methods hang."""

    def __init__(self, app: MiniProgram, page: Page, frame: CdpTarget) -> None:
        super().__init__(app, page)
        self._frame = frame

    def ask_all(self, calls: Sequence[Call]) -> list[Message | Refused]:
        code = f"({script('frame')})({json.dumps(calls)})"
        replies = [*map(as_object, as_list(self._frame.evaluate(code, self.app.deadline)))]
        if len(replies) != len(calls):
            raise Dropped
        return [
            Refused(method, str(one["error"])) if "error" in one else as_object(one.get("result"))
            for (method, _), one in zip(calls, replies, strict=True)
        ]

    def act(self, what: str, method: str, node: Node, **params: object) -> None:
        self.app.deadline.check()
        try:
            (reply,) = self.ask_all([(method, params | node.handle)])
        except (Unanswered, Dropped) as error:
            raise may_have_happened(what, error) from None
        if isinstance(reply, Refused):
            raise reply


def by_name(names: Sequence[str], reply: Message | Refused) -> dict[str, Any]:
    """A reply's one list, whatever the method calls it."""
    lists = (one for one in as_object(reply).values() if isinstance(one, list))
    return dict.fromkeys(names) | dict(zip(names, next(lists, []), strict=False))
