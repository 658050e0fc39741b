import argparse
import asyncio
import resource
from contextlib import suppress

from tests.simulator.faults import RANDOM_KINDS
from tests.simulator.provider import Provider
from tests.simulator.server import listen


async def serve(port, **options):
    server = await listen(Provider(**options), port)
    print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1", flush=True)
    await server.serve_forever()


parser = argparse.ArgumentParser("python -m tests.simulator", description="Serves the three model protocols.")
parser.add_argument("--port", type=int, default=0, help="by default a free one; the address is the first line printed")
parser.add_argument("--tokens-per-second", type=float, default=60, help="0 means no delay")
parser.add_argument("--first-token-seconds", type=float, help="1 by default, or 0 when there is no delay")
parser.add_argument("--fault-rate", type=float, default=0, help="the share of requests that fail, such as 0.1")
parser.add_argument("--fault-kinds", nargs="+", default=RANDOM_KINDS, metavar="KIND")
parser.add_argument("--seed", type=int, default=0)

# Fifty builds hold more streams than the usual limit of 1,024 open files.
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_240) if most_files > 0 else 10_240, most_files))
with suppress(KeyboardInterrupt):
    asyncio.run(serve(**vars(parser.parse_args())))
