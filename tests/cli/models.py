"""Reading our GLB files by the specification, and other people's opinions of them."""
import json
import struct
from pathlib import Path

import numpy as np

from support import Array, Name, node


def read_glb(path: Name) -> dict[str, Array]:
    """Each attribute, at each corner of each triangle."""
    file = Path(path).read_bytes()
    length = struct.unpack_from("<I", file, 12)[0]
    gltf = json.loads(file[20 : 20 + length])

    def values(number: int) -> Array:
        accessor = gltf["accessors"][number]
        view = gltf["bufferViews"][accessor["bufferView"]]
        size = 1 if accessor["type"] == "SCALAR" else int(accessor["type"][-1])
        start = 28 + length + view.get("byteOffset", 0) + accessor.get("byteOffset", 0)
        kind = {5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.ndarray((accessor["count"], size), kind, file, start, (view.get("byteStride", 4 * size), 4))

    primitive = gltf["meshes"][0]["primitives"][0]
    corners = values(primitive["indices"])[:, 0]
    return {name: values(number)[corners] for name, number in primitive["attributes"].items()}


def validator_errors(path: Name) -> list[str]:
    script = """import fs from 'fs'; import validator from 'gltf-validator';
        const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(process.argv[1])));
        console.log(JSON.stringify(issues.messages.filter((m) => m.severity === 0).map((m) => m.message)));"""
    return json.loads(node(script, Path(path).resolve()))


def mikktspace(model: dict[str, Array]) -> Array:
    """Its tangents, with the sign turned for glTF's V as its manual says."""
    for name in model:
        model[name].tofile(name)
    script = """import fs from 'fs'; import { createRequire } from 'module';
        const { generateTangents } = createRequire(process.cwd() + '/')('mikktspace');
        const floats = (name) => new Float32Array(new Uint8Array(fs.readFileSync(process.argv[1] + name)).buffer);
        fs.writeFileSync(process.argv[1] + '/theirs',
            generateTangents(floats('/POSITION'), floats('/NORMAL'), floats('/TEXCOORD_0')));"""
    node(script, Path.cwd())
    return np.fromfile("theirs", "<f4").reshape(-1, 4) * (1, 1, 1, -1)
