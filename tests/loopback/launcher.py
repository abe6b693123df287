"""`python -m tests.loopback.launcher PORT MODULE ARGS…` runs a bot against the loopback server."""

import runpy
import signal
import sys
from datetime import timedelta

if __name__ == "__main__":
    import discord
    import yarl

    from bot import doubled_taps

    # As in a terminal. A test run that was started in the background passes on an ignored Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    _, port, module, *arguments = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    # The people in these tests answer a card faster than any finger could.
    doubled_taps.TIME_TO_READ = timedelta.min
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")
