"""Pretrained weights, downloaded once a machine."""

import sys

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from belvedere.errors import BelvedereError


def weights_file(repository: str, name: str) -> str:
    """The path of a file from huggingface.co. Once it is cached, the network is not asked again."""
    cached = try_to_load_from_cache(repository, name)
    if isinstance(cached, str):
        return cached
    print(f"Fetching the weights {repository} (once a machine)...", file=sys.stderr)
    try:
        return hf_hub_download(repository, name)
    except Exception as error:  # The hub's client raises its own, httpx's and the system's errors alike.
        cause = str(error).partition("\n")[0]
        raise BelvedereError(
            f"Could not download {repository} from huggingface.co ({cause}). Check the network and try again."
        ) from error
