"""The practice site: static pages, and the Python that runs behind them in the browser."""
