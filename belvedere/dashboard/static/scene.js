// A point cloud and its cameras, to orbit. It is drawn without WebGL, which office computers often lack.

const CLICK_PX = 18;

function startScene(element, scene, views, follow) {
  const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const points = new Float32Array(bytes(scene.points).buffer), colours = bytes(scene.colours);
  const canvas = element.querySelector("canvas"), pen = canvas.getContext("2d");
  const view = (views[scene.link] ??= { turn: scene.turn, tilt: 0.3, distance: 2.3 * scene.radius });
  const [middleX, middleY, middleZ] = scene.middle;
  let marks = [], isDue = false, pressed;

  function projector() {
    const [sinTurn, cosTurn] = [Math.sin(view.turn), Math.cos(view.turn)];
    const [sinTilt, cosTilt] = [Math.sin(view.tilt), Math.cos(view.tilt)];
    const { width, height } = canvas, focal = Math.min(width, 1.35 * height);
    return (x, y, z) => {
      const right = (x - middleX) * cosTurn - (y - middleY) * sinTurn;
      const ahead = (x - middleX) * sinTurn + (y - middleY) * cosTurn;
      const depth = view.distance + ahead * cosTilt - (z - middleZ) * sinTilt;
      const up = ahead * sinTilt + (z - middleZ) * cosTilt;
      return [width / 2 + (focal * right) / depth, height / 2 - (focal * up) / depth, depth];
    };
  }

  function drawPoints(project) {
    const { width, height } = canvas, size = Math.round(devicePixelRatio * (width / devicePixelRatio > 600 ? 2.5 : 1.4));
    const picture = pen.createImageData(width, height), pixels = new Uint32Array(picture.data.buffer);
    const nearest = new Float32Array(width * height).fill(Infinity);
    const lifted = (i) => 45 + 0.82 * colours[i]; // So that a black point still shows on the dark ground.
    for (let i = 0; i < points.length; i += 3) {
      const [x, y, depth] = project(points[i], points[i + 1], points[i + 2]);
      if (depth <= 0 || x < 0 || y < 0 || x >= width - size || y >= height - size) continue;
      const colour = (255 << 24) | (lifted(i + 2) << 16) | (lifted(i + 1) << 8) | lifted(i);
      for (let n = 0; n < size * size; n++) {
        const at = ((y | 0) + ((n / size) | 0)) * width + (x | 0) + (n % size);
        if (depth < nearest[at]) [nearest[at], pixels[at]] = [depth, colour];
      }
    }
    pen.putImageData(picture, 0, 0);
  }

  function drawCamera(camera, project) {
    const isPicked = camera.id === scene.picked, size = scene.radius * (isPicked ? 0.07 : 0.035);
    const tip = project(...camera.at);
    const corners = [[-25, -18], [25, -18], [25, 18], [-25, 18]].map(([aside, above]) => {
      const [yaw, pitch] = [camera.yaw + aside, camera.pitch + above].map((angle) => (angle * Math.PI) / 180);
      const ray = [Math.sin(yaw) * Math.cos(pitch), Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch)];
      return project(...camera.at.map((value, axis) => value + size * ray[axis]));
    });
    if ([tip, ...corners].some(([, , depth]) => depth <= 0)) return [];
    pen.strokeStyle = isPicked ? "#fff" : camera.colour;
    pen.fillStyle = `${camera.colour}66`;
    pen.lineWidth = devicePixelRatio * (isPicked ? 2 : 1);
    pen.beginPath();
    for (const [x, y] of corners) pen.lineTo(x, y);
    pen.closePath();
    pen.fill();
    for (const [x, y] of corners) pen.moveTo(tip[0], tip[1]), pen.lineTo(x, y);
    pen.stroke();
    return [{ id: camera.id, x: tip[0] / devicePixelRatio, y: tip[1] / devicePixelRatio }];
  }

  function draw() {
    isDue = false;
    canvas.width = element.clientWidth * devicePixelRatio;
    canvas.height = element.clientHeight * devicePixelRatio;
    if (!canvas.width) return;
    const project = projector();
    drawPoints(project);
    marks = scene.cameras.flatMap((camera) => drawCamera(camera, project));
  }

  function change(values) {
    Object.assign(view, values);
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  }

  listenForGestures(
    element,
    (right, down) => change({ turn: view.turn + right / 200, tilt: Math.max(-0.2, Math.min(view.tilt + down / 200, 1.57)) }),
    (factor) => change({ distance: view.distance / factor }),
  );
  canvas.onpointerdown = (event) => (pressed = event);
  canvas.onclick = (event) => {
    const away = ({ x, y }) => Math.hypot(x - event.offsetX, y - event.offsetY);
    const [nearest] = marks.filter((mark) => away(mark) < CLICK_PX).sort((a, b) => away(a) - away(b));
    if (nearest && away({ x: pressed.offsetX, y: pressed.offsetY }) < 4) follow(`${scene.link}&photo=${nearest.id}`);
  };
  new ResizeObserver(draw).observe(element);
}
