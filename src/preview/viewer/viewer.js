// Shows bakes that were made beforehand. It computes no normals of its own.

/**
 * Names, meshes and PNG files are all Base64.
 * @typedef {{name: string, vertices: string, indices: string, turn: number[]}} Shape
 * @typedef {{strength: number | null, levels: string[]}} Bake
 * @type {{name: string, command: string, greenIsUp: boolean, light: number[], colours: string[],
 *         shape: number, shapes: Shape[], bakes: Bake[]}}
 */
const data = JSON.parse(element("data").textContent ?? "");

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec3 normal;
layout(location = 3) in vec4 tangent;
uniform mat4 turn;
uniform vec2 zoom;
out vec3 at, n, t;
out vec2 texel;
out float handedness;
void main() {
  at = mat3(turn) * position - vec3(0, 0, 4.5);
  n = mat3(turn) * normal;
  t = mat3(turn) * tangent.xyz;
  handedness = tangent.w;
  texel = uv;
  gl_Position = vec4(at.xy * zoom, -2.0 * at.z - 9.0, -at.z);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
uniform sampler2D normals, colours;
uniform vec3 light;
uniform float level, green;
uniform bool hasColours;
in vec3 at, n, t;
in vec2 texel;
in float handedness;
out vec4 pixel;
void main() {
  vec3 bump = (level < 0.0 ? texture(normals, texel) : textureLod(normals, texel, level)).xyz * 2.0 - 1.0;
  vec3 normal = normalize(bump.x * t + bump.y * green * handedness * cross(n, t) + bump.z * n);
  vec3 colour = hasColours ? texture(colours, texel).rgb : vec3(0.60, 0.44, 0.33);
  float facing = max(dot(normal, light), 0.0);
  float gloss = pow(max(dot(normal, normalize(light - normalize(at))), 0.0), 32.0) * min(8.0 * facing, 1.0);
  vec3 lit = colour * (0.07 + 0.04 * normal.y + 0.03 * normal.z + 1.15 * facing) + 0.16 * gloss;
  pixel = vec4(pow(lit, vec3(1.0 / 2.2)), 1);
}`;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function control(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/** @param {string} base64 */
function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** @param {string} base64 */
function textOf(base64) {
  return new TextDecoder().decode(bytesOf(base64));
}

const canvas = /** @type {HTMLCanvasElement} */ (element("view"));
const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext("webgl2"));
if (!gl) {
  element("hint").textContent = "This page needs WebGL 2, which this browser does not offer.";
  throw new Error("no WebGL 2");
}

function makeProgram() {
  const made = gl.createProgram();
  for (const source of [VERTEX_SHADER, FRAGMENT_SHADER]) {
    const kind = source === VERTEX_SHADER ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER;
    const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(made, shader);
  }
  gl.linkProgram(made);
  return made;
}

/** @param {Shape} shape */
function uploadShape(shape) {
  const indices = bytesOf(shape.indices);
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, bytesOf(shape.vertices), gl.STATIC_DRAW);
  let offset = 0;
  [3, 2, 3, 4].forEach((floats, location) => {
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, floats, gl.FLOAT, false, 48, offset);
    offset += 4 * floats;
  });
  return { array, count: indices.length / 4 };
}

/** @param {string[]} levels */
async function uploadTexture(levels) {
  const images = await Promise.all(
    levels.map((png) => createImageBitmap(new Blob([bytesOf(png)]), { colorSpaceConversion: "none" })),
  );
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  images.forEach((image, level) => gl.texImage2D(gl.TEXTURE_2D, level, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  return { texture, sizes: images.map((image) => `${image.width}x${image.height}`) };
}

const program = makeProgram();
const shapes = data.shapes.map(uploadShape);
const bakes = await Promise.all(data.bakes.map((bake) => uploadTexture(bake.levels)));
const colours = data.colours.length ? await uploadTexture(data.colours) : bakes[0];
let turn = [...data.shapes[data.shape].turn];

function describe() {
  const { strength } = data.bakes[control("strength").valueAsNumber];
  const green = data.greenIsUp !== control("flip").checked ? "up" : "down";
  element("strength-shown").textContent = `${strength ?? "as baked"}`;
  element("level-shown").textContent = bakes[0].sizes[control("level").valueAsNumber] ?? "automatic";
  element("command").textContent =
    data.command && `${textOf(data.command)}${strength === null ? "" : ` --strength ${strength}`} --y ${green}`;
}

function draw() {
  describe();
  const width = (canvas.width = canvas.clientWidth * devicePixelRatio);
  const height = (canvas.height = canvas.clientHeight * devicePixelRatio);
  const [round, up] = ["round", "up"].map((id) => (control(id).valueAsNumber * Math.PI) / 180);
  const shape = shapes[Number(control("shape").value)];
  const uniform = (/** @type {string} */ name) => gl.getUniformLocation(program, name);
  const zoom = 3.9 * Math.min(width, height);

  gl.viewport(0, 0, width, height);
  gl.enable(gl.DEPTH_TEST);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.useProgram(program);
  gl.uniformMatrix4fv(uniform("turn"), false, new DOMMatrix().rotate(turn[1], 0, 0).rotate(0, turn[0], 0).toFloat32Array());
  gl.uniform2f(uniform("zoom"), zoom / width, zoom / height);
  gl.uniform3f(uniform("light"), Math.sin(round) * Math.cos(up), Math.cos(round) * Math.cos(up), Math.sin(up));
  gl.uniform1f(uniform("level"), control("level").valueAsNumber);
  gl.uniform1f(uniform("green"), data.greenIsUp !== control("flip").checked ? 1 : -1);
  gl.uniform1i(uniform("hasColours"), data.colours.length);
  gl.uniform1i(uniform("colours"), 1);
  [bakes[control("strength").valueAsNumber], colours].forEach(({ texture }, unit) => {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, texture);
  });
  gl.bindVertexArray(shape.array);
  gl.drawElements(gl.TRIANGLES, shape.count, gl.UNSIGNED_INT, 0);
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!event.buttons) return;
  if (event.shiftKey) {
    const x = event.offsetX / canvas.clientWidth - 0.5;
    const y = 0.5 - event.offsetY / canvas.clientHeight;
    control("round").valueAsNumber = ((Math.atan2(x, y) * 180) / Math.PI + 360) % 360;
    control("up").valueAsNumber = 90 - 180 * Math.hypot(x, y);
  } else {
    turn = [turn[0] + event.movementX / 3, turn[1] + event.movementY / 3];
  }
  draw();
}

document.title = element("name").textContent = textOf(data.name);
element("shape").append(...data.shapes.map(({ name }, i) => new Option(textOf(name), `${i}`, i === data.shape, i === data.shape)));
control("strength").max = `${bakes.length - 1}`;
control("strength").valueAsNumber = bakes.length >> 1;
control("level").max = `${bakes[0].sizes.length - 1}`;
control("round").valueAsNumber = (data.light[0] + 360) % 360;
control("up").valueAsNumber = data.light[1];
element("shape").addEventListener("input", () => (turn = [...data.shapes[Number(control("shape").value)].turn]));
element("controls").addEventListener("input", draw);
canvas.addEventListener("pointermove", drag);
addEventListener("resize", draw);
draw();
