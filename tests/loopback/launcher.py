"""`python -m tests.loopback.launcher PORT MODULE ARGS…` runs a bot against the loopback server."""

import runpy
import sys

if __name__ == "__main__":
    import discord
    import yarl

    _, port, module, *arguments = sys.argv
    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__")
