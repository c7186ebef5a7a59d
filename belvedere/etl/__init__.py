"""Sources, and the stages of a refresh: select pending rows, call a model, COPY the result."""
