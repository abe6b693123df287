from unittest.mock import patch

from tests.cogs.simulator import Person, Server

HOME, ANN = 1456074443980800003, 1456074443980800008


def as_saved(sim):
    """The server of the released databases, and its first player, under the ids that they had."""
    with patch.object(sim.env.backend, "reserve_id", return_value=HOME):
        server = Server(sim, "Home", HOME)
    with patch.object(sim.env.backend, "snowflake", return_value=ANN):
        user = sim.env.create_user("Ann")
    return server, Person(sim, server.guild.add_member(user), server.channel, server)
