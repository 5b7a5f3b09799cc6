"""The typed model of config.yaml. It casts what YAML leaves as text and refuses unknown keys."""
