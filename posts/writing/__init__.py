"""From what someone typed to what would happen, with no die drawn and nothing stored."""
