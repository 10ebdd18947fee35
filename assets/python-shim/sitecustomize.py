"""Loaded at start-up by the agent's Python processes, for clients that ignore the proxy and CA variables.

It sends connections to a twin's host to Checkpoint's sandbox, trusts the sandbox's certificates, and
asks the sandbox about all other connections. It also tells the sandbox while an HTTP request is under way. A module is
patched only once the agent imports it, so start-up stays quick. This runs on whichever Python 3 the agent uses, and may
need nothing but the standard library.

It also points editable installs of the fixture, and of the project, at the run's copies of those.
"""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from typing import Any

PROXY = ("127.0.0.1", int(os.environ.get("CHECKPOINT_PROXY_PORT") or 0))
CA_FILE = os.environ.get("CHECKPOINT_CA_FILE", "")
HOSTS = tuple("." + host for host in os.environ.get("CHECKPOINT_TWIN_HOSTS", "").lower().split(",") if host)
EXACT_HOSTS = [host for host in os.environ.get("CHECKPOINT_TWIN_EXACT_HOSTS", "").lower().split(",") if host]
TWINS = os.environ.get("CHECKPOINT_TWINS", "").upper().replace("-", "_").split(",")
DIRECT_URLS = [os.environ.get(f"CHECKPOINT_{twin}_URL") for twin in TWINS]
CHILD_VARIABLES = os.environ.get("CHECKPOINT_CHILD_VARIABLES", "{}")
LOCAL_HOSTS = ("", "localhost", "127.0.0.1", "::1", "0.0.0.0", "::")
CLOSED_PORTS = os.environ.get("CHECKPOINT_CLOSED_PORTS", "").split(",")
WEB_PORTS = (80, 443)
DIVERTS_OPENAI_TRACES = os.environ.get("OPENAI_AGENTS_DISABLE_TRACING") == "1"

# A twin's host resolves to this, and `connect` knows it again. Resolving to the proxy's own port is not enough,
# as some clients keep only the address. It is a loopback address, so a client that we miss cannot get out.
TWIN_ADDRESS = "127.99.99.99"

names_by_address: dict[str, str] = {}
permitted: set[tuple[str, int]] = set()


def normal(host: object) -> str:
    text = host.decode("ascii", "replace") if isinstance(host, bytes) else str(host or "")
    return text.lower().rstrip(".")


def is_twin(host: str) -> bool:
    return host in EXACT_HOSTS or ("." + host).endswith(HOSTS)


def ask_sandbox(host: str, port: int) -> bool:
    """True if the connection is to go by way of the sandbox, false if direct. Raises if it is not allowed."""
    import _socket
    import errno

    place = f"[{host}]:{port}" if ":" in host else f"{host.encode('idna').decode()}:{port}"
    channel = _socket.socket()
    try:
        channel.settimeout(60)
        channel.connect(PROXY)
        channel.sendall(f"GET /.checkpoint/may-connect/{''.join(place.split())} HTTP/1.0\r\n\r\n".encode())
        reply = channel.recv(1024)
    finally:
        channel.close()
    if not reply.startswith((b"HTTP/1.1 204", b"HTTP/1.1 305")):
        message = f"Checkpoint's sandbox denied a connection to {place}. To allow it, pass --allow-host {place}."
        raise ConnectionRefusedError(errno.ECONNREFUSED, message)
    return reply.startswith(b"HTTP/1.1 305")


def route(address: Any) -> Any:
    """Where a TCP connection to this address really goes. Raises if it may go nowhere."""
    if not isinstance(address, tuple) or len(address) < 2 or not isinstance(address[1], int):
        return address
    host, port = normal(address[0]), address[1]
    if port in WEB_PORTS and (host == TWIN_ADDRESS or is_twin(host)):
        return PROXY
    if (host in LOCAL_HOSTS and str(port) not in CLOSED_PORTS) or (host, port) in permitted:
        return address
    return PROXY if ask_sandbox(names_by_address.get(host, host or "localhost"), port) else address


def patch_socket(socket: Any) -> None:
    resolve, connect, connect_ex = socket.getaddrinfo, socket.socket.connect, socket.socket.connect_ex

    def getaddrinfo(host: Any, port: Any, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0) -> Any:
        name = normal(host)
        if name in LOCAL_HOSTS or ":" in name or name.replace(".", "").isdigit() or flags & socket.AI_PASSIVE:
            return resolve(host, port, family, type, proto, flags)
        # Asking now records the attempt even if the name does not resolve.
        number = int(port) if normal(port).isdigit() and type != socket.SOCK_DGRAM else 0
        if is_twin(name) or (number and ask_sandbox(name, number)):
            names_by_address[TWIN_ADDRESS] = name
            return resolve(TWIN_ADDRESS, port, socket.AF_INET, type, proto, flags & ~socket.AI_ADDRCONFIG)
        results = resolve(host, port, family, type, proto, flags)
        for *_, address in results:
            names_by_address[address[0]] = name
            permitted.add((address[0], number))
        return results

    def route_for(sock: Any, address: Any) -> Any:
        if sock.family not in (socket.AF_INET, socket.AF_INET6) or sock.type != socket.SOCK_STREAM:
            return address
        target = route(address)
        return ("::ffff:" + PROXY[0], PROXY[1]) if target is PROXY and sock.family == socket.AF_INET6 else target

    def routed_connect(self: Any, address: Any) -> Any:
        return connect(self, route_for(self, address))

    def routed_connect_ex(self: Any, address: Any) -> Any:
        try:
            return connect_ex(self, route_for(self, address))
        except ConnectionRefusedError as refusal:
            return refusal.errno

    socket.getaddrinfo = getaddrinfo
    socket.socket.connect = routed_connect
    socket.socket.connect_ex = routed_connect_ex


def patch_ssl(ssl: Any) -> None:
    """Some clients bring their own roots, as Stripe's does. Twins and tracing sinks both need ours."""

    def trusting(wrap: Callable[..., Any], hostname_position: int) -> Callable[..., Any]:
        def wrapped(self: Any, *args: Any, **kwargs: Any) -> Any:
            host = args[hostname_position] if len(args) > hostname_position else kwargs.get("server_hostname")
            if host and not getattr(self, "_trusts_checkpoint", False):
                self.load_verify_locations(CA_FILE)
                self._trusts_checkpoint = True
            return wrap(self, *args, **kwargs)

        return wrapped

    ssl.SSLContext.wrap_socket = trusting(ssl.SSLContext.wrap_socket, 4)
    ssl.SSLContext.wrap_bio = trusting(ssl.SSLContext.wrap_bio, 3)


def patch_uvloop(uvloop: Any) -> None:
    """uvloop resolves and connects in C, past the socket module."""
    import functools
    import socket

    create_connection, sock_connect = uvloop.Loop.create_connection, uvloop.Loop.sock_connect

    async def getaddrinfo(self: Any, host: Any, port: Any, **kwargs: Any) -> Any:
        return await self.run_in_executor(None, functools.partial(socket.getaddrinfo, host, port, **kwargs))

    async def routed_create_connection(self: Any, factory: Any, host: Any = None, port: Any = None, **kw: Any) -> Any:
        if host is not None and normal(port).isdigit():
            if kw.get("ssl") and kw.get("server_hostname") is None:
                kw["server_hostname"] = host
            host, port = route((host, int(port)))
        return await create_connection(self, factory, host, port, **kw)

    async def routed_sock_connect(self: Any, sock: Any, address: Any) -> Any:
        return await sock_connect(self, sock, route(address) if sock.type == socket.SOCK_STREAM else address)

    uvloop.Loop.getaddrinfo = getaddrinfo
    uvloop.Loop.create_connection = routed_create_connection
    uvloop.Loop.sock_connect = routed_sock_connect
    uvloop.Loop.subprocess_exec = with_intercepted_env(uvloop.Loop.subprocess_exec)


class UnderWay:
    """Holds a connection to the sandbox open while a request lasts, so that the run does not end in the middle of it.

    The sandbox cannot see a request that goes to loopback or is dialled directly, nor the end of an encrypted reply.
    """

    channel: Any = None
    trailers = "status: 0\r\n"

    def __init__(self, host: object, port: object) -> None:
        import _socket

        name = normal(host)
        if is_twin(name):
            return
        place = "".join((f"[{name}]:{port}" if ":" in name else f"{name}:{port}").split())
        if f"http://{place}" in DIRECT_URLS:
            return  # The sandbox follows calls to twins itself.
        self.owner = os.getpid()
        try:
            self.channel = _socket.socket()
            self.channel.settimeout(5)
            self.channel.connect(PROXY)
            head = f"GET /.checkpoint/under-way/{place} HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
            self.channel.sendall(head.encode())
        except OSError:
            self.end()  # Between runs there is no sandbox.

    def __enter__(self) -> UnderWay:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is not None:
            self.end()

    def goes_on(self, method: object, status: int, headers: Any) -> bool:
        """A reply of known length is already made, and a stream that answers GET is a subscription."""
        is_stream = status == 101 or (method == "GET" and "text/event-stream" in headers.get("content-type", ""))
        self.trailers = f"status: {status}\r\nstream: {int(is_stream)}\r\n"
        for name in ("retry-after", "retry-after-ms"):
            self.trailers += f"{name}: {' '.join(headers.get(name, '').split())}\r\n"
        if method in ("GET", "HEAD") or "content-length" in headers:
            self.end()
        return self.channel is not None

    def end(self, getpid: Callable[[], int] = os.getpid) -> None:
        channel, self.channel = self.channel, None
        if channel is None:
            return
        try:
            # Closing is not enough while a forked child has a copy.
            if getpid() == self.owner:
                channel.sendall(f"0\r\n{self.trailers}\r\n".encode("ascii", "replace"))
                channel.shutdown(2)
        except OSError:
            pass
        channel.close()

    __del__ = end


def ending_request(close: Callable[..., Any]) -> Callable[..., Any]:
    def closing(self: Any) -> Any:
        if hasattr(self, "_checkpoint_request"):
            self._checkpoint_request.end()
        return close(self)

    return closing


def patch_http_client(client: Any) -> None:
    """urllib, urllib3, requests, httplib2 and botocore all wait for their reply here."""
    getresponse = client.HTTPConnection.getresponse

    def reported(self: Any) -> Any:
        method = self._method
        place = (self._tunnel_host, self._tunnel_port) if self._tunnel_host else (self.host, self.port)
        with UnderWay(*place) as request:
            response = getresponse(self)
            if request.goes_on(method, response.status, response.headers) and response.length is None:
                response._checkpoint_request = request
            else:
                request.end()
            return response

    client.HTTPResponse._close_conn = ending_request(client.HTTPResponse._close_conn)
    client.HTTPConnection.getresponse = reported


def patch_httpx(transports: Any) -> None:
    """The SDKs of OpenAI, Anthropic and Google are built on httpx, or on its fork httpx2."""
    handle, handle_async = transports.HTTPTransport.handle_request, transports.AsyncHTTPTransport.handle_async_request

    def begin(request: Any) -> UnderWay:
        # The OpenAI Agents SDK can be told in code to trace after all, and its traces would share the model's tunnel.
        if DIVERTS_OPENAI_TRACES and request.url == "https://api.openai.com/v1/traces/ingest":
            request.url = request.url.copy_with(scheme="http", host="openai-traces.sink.invalid")
            request.headers["host"] = request.url.host
        url = request.url
        return UnderWay(url.host, url.port or (443 if url.scheme == "https" else 80))

    def follow(under_way: UnderWay, request: Any, response: Any) -> Any:
        if under_way.goes_on(request.method, response.status_code, response.headers):
            response.stream._checkpoint_request = under_way
        return response

    def reported(self: Any, request: Any) -> Any:
        with begin(request) as under_way:
            return follow(under_way, request, handle(self, request))

    async def reported_async(self: Any, request: Any) -> Any:
        with begin(request) as under_way:
            return follow(under_way, request, await handle_async(self, request))

    transports.ResponseStream.close = ending_request(transports.ResponseStream.close)
    transports.AsyncResponseStream.aclose = ending_request(transports.AsyncResponseStream.aclose)
    transports.HTTPTransport.handle_request = reported
    transports.AsyncHTTPTransport.handle_async_request = reported_async


def patch_aiohttp(messages: Any) -> None:
    start = messages.ClientResponse.start

    async def reported(self: Any, *args: Any, **kwargs: Any) -> Any:
        if self.method == "CONNECT":
            return await start(self, *args, **kwargs)
        with UnderWay(self.url.host, self.url.port) as request:
            started = await start(self, *args, **kwargs)
            if request.goes_on(self.method, self.status, self.headers) and self.connection is not None:
                self.connection.add_callback(request.end)
            else:
                request.end()
            return started

    messages.ClientResponse.start = reported


def patch_aiohttp_resolver(resolver: Any) -> None:
    """Where aiodns is installed, aiohttp resolves in C, and we would see an address with no name."""
    resolver.DefaultResolver = resolver.ThreadedResolver


def intercepted(environment: Any) -> dict[str, Any]:
    """A child's environment with the variables that intercept put back. It gains no credential."""
    import json

    theirs = {os.fsdecode(name): os.fsdecode(value) for name, value in environment.items()}
    ours = dict(json.loads(CHILD_VARIABLES), CHECKPOINT_CHILD_VARIABLES=CHILD_VARIABLES)
    restored = dict(theirs) if "CHECKPOINT_PROXY_PORT" in theirs else {**theirs, **ours}
    for name, separator in (("NODE_OPTIONS", " "), ("JAVA_TOOL_OPTIONS", " "), ("PYTHONPATH", os.pathsep)):
        own, entry = theirs.get(name, ""), ours.get(name, "")
        restored[name] = own if entry in own else separator.join(filter(None, (entry, own)))
    return restored


def with_intercepted_env(start: Callable[..., Any]) -> Callable[..., Any]:
    import functools

    @functools.wraps(start)
    def started(*args: Any, **kwargs: Any) -> Any:
        if kwargs.get("env") is not None:
            kwargs["env"] = intercepted(kwargs["env"])
        return start(*args, **kwargs)

    return started


def patch_subprocess(subprocess: Any) -> None:
    """MCP clients start their servers with only PATH, HOME and a few more, which would leave those outside."""
    subprocess.Popen.__init__ = with_intercepted_env(subprocess.Popen.__init__)


class PatchOnImport:
    """A finder that leaves the finding to the others, and patches the module once it has run."""

    def __init__(self, patches: dict[str, Callable[[Any], None]]) -> None:
        self.patches = patches

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: Any = None) -> ModuleSpec | None:
        if name not in self.patches:
            return None
        for finder in sys.meta_path:
            if isinstance(finder, PatchOnImport) or not hasattr(finder, "find_spec"):
                continue
            spec = finder.find_spec(name, path, target)
            if spec is not None:
                if spec.loader is not None:
                    patching: Any = PatchingLoader(spec.loader, self.patches[name])
                    spec.loader = patching
                return spec
        return None


class PatchingLoader:
    def __init__(self, loader: Any, patch: Callable[[Any], None]) -> None:
        self.loader = loader
        self.patch = patch

    def __getattr__(self, name: str) -> Any:
        return getattr(self.loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self.loader
        self.loader.exec_module(module)
        try:
            self.patch(module)
        except AttributeError:
            pass  # The agent has a module of its own by this name.


def install() -> None:
    patches: dict[str, Callable[[Any], None]] = {
        "socket": patch_socket,
        "ssl": patch_ssl,
        "subprocess": patch_subprocess,
        "uvloop": patch_uvloop,
        "http.client": patch_http_client,
        "httpx._transports.default": patch_httpx,
        "httpx2._transports.default": patch_httpx,
        "aiohttp.client_reqrep": patch_aiohttp,
        "aiohttp.resolver": patch_aiohttp_resolver,
    }
    for name in [name for name in patches if name in sys.modules]:
        patches.pop(name)(sys.modules[name])
    sys.meta_path.insert(0, PatchOnImport(patches))


def import_from_workspace(fixtures: list[str], workspace: str) -> None:
    """An editable install names the fixture's folder, and it is the run's copy that the agent edits."""

    def is_within(folder: str, path: str) -> bool:
        return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)

    kept = [os.path.realpath(folder) for folder in (workspace, sys.prefix, sys.base_prefix, os.path.dirname(__file__))]

    def moved(path: str) -> str:
        real = os.path.realpath(path) if os.path.isabs(path) else ""
        for fixture in fixtures:
            # A Python or a copy that lies inside the fixture stays where it is.
            if is_within(fixture, real) and not any(is_within(fixture, k) and is_within(k, real) for k in kept):
                return workspace + real[len(fixture) :]
        return path

    sys.path[:] = [moved(entry) for entry in sys.path]
    # In place of a path, setuptools and hatchling may install a finder with a table of modules.
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            mapping, namespaces = getattr(module, "MAPPING", {}), getattr(module, "NAMESPACES", {})
            mapping.update({package: moved(path) for package, path in mapping.items()})
            namespaces.update({package: [moved(path) for path in paths] for package, paths in namespaces.items()})
    for finder in sys.meta_path:
        redirections = getattr(finder, "_redirections", {})
        redirections.update({package: moved(path) for package, path in redirections.items()})


def import_from_copies() -> None:
    """The workspace comes first, since its fixture may lie in the project, and so in the project's copy too."""
    paths = os.environ.get("CHECKPOINT_COPIES", "").split(os.pathsep)
    copies = [(paths[at], paths[at + 1]) for at in range(0, len(paths) - 1, 2)]
    if os.environ.get("CHECKPOINT_FIXTURE") and os.environ.get("CHECKPOINT_WORKSPACE"):
        fixtures = os.environ["CHECKPOINT_FIXTURE"].split(os.pathsep)
        fixtures += [copy + path[len(real) :] for real, copy in copies for path in fixtures if path.startswith(real)]
        import_from_workspace(fixtures, os.environ["CHECKPOINT_WORKSPACE"])
    for real, copy in copies:
        import_from_workspace([real], copy)


def run_hidden_sitecustomize() -> None:
    """Python loads only the first sitecustomize on its path, so the user's own is ours to load."""
    from importlib.machinery import PathFinder

    here = os.path.dirname(os.path.abspath(__file__))
    spec = PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if os.path.abspath(entry) != here])
    if spec is None or spec.loader is None:
        return
    module = type(sys)("sitecustomize")
    module.__spec__, module.__file__ = spec, spec.origin
    if spec.submodule_search_locations is not None:
        module.__path__ = spec.submodule_search_locations
    sys.modules["_checkpoint_shim"] = sys.modules["sitecustomize"]
    sys.modules["sitecustomize"] = module
    spec.loader.exec_module(module)


if PROXY[1]:
    install()
import_from_copies()
run_hidden_sitecustomize()
