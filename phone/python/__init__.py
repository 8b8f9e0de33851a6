"""Python that runs only in the browser, where each module here is a top-level one."""
