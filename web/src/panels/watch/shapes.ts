/** MuJoCo's geoms as three.js meshes. */

import * as THREE from "three";
import { colour } from "../../store";
import type { Shape, Stage } from "./types";

/** Metres. A plane is drawn this wide. */
export const GROUND = 400;

function geometry({ kind, size, mesh }: Shape, stage: Stage): THREE.BufferGeometry {
  const [x, y, z] = size;
  const surface = mesh && stage.meshes[mesh];
  if (surface) {
    const vertices = new THREE.Float32BufferAttribute(surface.vertices, 3);
    return new THREE.BufferGeometry().setAttribute("position", vertices).setIndex(surface.faces);
  }
  switch (kind) {
    case "plane":
      return new THREE.PlaneGeometry(GROUND, GROUND, 20, 20);
    case "sphere":
      return new THREE.SphereGeometry(x, 20, 14);
    case "ellipsoid":
      return new THREE.SphereGeometry(1, 20, 14).scale(x, y, z);
    case "capsule":
      return new THREE.CapsuleGeometry(x, 2 * y, 6, 16).rotateX(Math.PI / 2);
    case "cylinder":
      return new THREE.CylinderGeometry(x, x, 2 * y, 24).rotateX(Math.PI / 2);
    default:
      return new THREE.BoxGeometry(2 * x, 2 * y, 2 * z);
  }
}

/** Squares of half a metre, against which motion shows. */
function tiles(): THREE.Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = colour("raised");
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = colour("border");
  pen.fillRect(0, 0, 64, 64);
  pen.fillRect(64, 64, 64, 64);
  const texture = new THREE.CanvasTexture(canvas);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.repeat.setScalar(GROUND);
  texture.colorSpace = THREE.SRGBColorSpace;
  return texture;
}

export type Solid = THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial>;

export function solid(shape: Shape, stage: Stage): Solid {
  const [red, green, blue, opacity] = shape.colour;
  const color = new THREE.Color().setRGB(red, green, blue, THREE.SRGBColorSpace);
  const look =
    shape.kind === "plane"
      ? { map: tiles() }
      : { color, opacity, transparent: opacity < 1, flatShading: shape.mesh !== null };
  const mesh = new THREE.Mesh(geometry(shape, stage), new THREE.MeshLambertMaterial(look));
  const [w, x, y, z] = shape.quaternion;
  mesh.position.fromArray(shape.position);
  mesh.quaternion.set(x, y, z, w);
  mesh.castShadow = shape.moves;
  mesh.receiveShadow = !shape.moves;
  return mesh;
}

export function dispose({ geometry, material }: Solid) {
  geometry.dispose();
  material.map?.dispose();
  material.dispose();
}
