"""ImageNet weights for the backbone."""

from pathlib import Path

from huggingface_hub import hf_hub_download
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor

from handcue.errors import ModelError
from handcue.video.options import Backbone
from handcue.video.training.backbone import MobileNet

REPOSITORIES = {
    Backbone.small: "timm/mobilenetv3_small_100.lamb_in1k",
    Backbone.large: "timm/mobilenetv3_large_100.ra_in1k",
}


def load_imagenet(network: MobileNet, backbone: Backbone, file: Path | None = None) -> None:
    """Fill every layer but the paper's own modules, from `file` or else from Hugging Face."""
    remedy = f"Give --imagenet a copy of model.safetensors from huggingface.co/{REPOSITORIES[backbone]}."
    try:
        file = file or Path(hf_hub_download(REPOSITORIES[backbone], "model.safetensors"))
    except Exception as error:  # the hub and its HTTP client share no narrower base
        raise ModelError(f"Cannot download the ImageNet weights: {error}\n{remedy}") from error
    try:
        _fill(network, load_file(file))
    except (OSError, SafetensorError, LookupError, ValueError, RuntimeError) as error:
        raise ModelError(f"{file} does not hold the {backbone} MobileNetV3's weights. {remedy}") from error


def _fill(network: MobileNet, weights: dict[str, Tensor]) -> None:
    places = {tuple(map(int, key.split(".")[1:3])) for key in weights if key.startswith("blocks.")}
    first, *blocks, last = (f"blocks.{stage}.{index}." for stage, index in sorted(places))
    prefixes = {
        "opening.": first,
        "conv_last.": f"{last}conv.",
        "bn_last.": f"{last}bn1.",
        "head.": "conv_head.",
    }
    prefixes |= {f"blocks.{index}.": block for index, block in enumerate(blocks)}
    weights["conv_stem.weight"] = weights["conv_stem.weight"].flip(1)  # pictures are blue, green, red
    for key, tensor in network.state_dict().items():
        if "temporal." not in key and not key.startswith("attention."):
            prefix = next((prefix for prefix in prefixes if key.startswith(prefix)), "")
            tensor.copy_(weights[prefixes.get(prefix, "") + key.removeprefix(prefix)].view_as(tensor))
