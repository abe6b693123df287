"""The real bot on SimCord's simulated Discord. Nothing else imports the simulator."""
