"""The plots of the two documents and the extensions. pipeline/plots has their helpers."""
