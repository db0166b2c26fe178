/** The robot in 3D: lights, a camera, and a group of solids for each body. */

import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { colour } from "../../store";
import { dispose, GROUND, type Solid, solid } from "./shapes";
import type { Stage } from "./types";

const POSE = 12;
const VIEW = new THREE.Vector3(0.45, -1, 0.38).normalize();
const SUN = new THREE.Vector3(0.3, -0.5, 1).normalize();

export class Theatre {
  follows = true;
  private renderer: THREE.WebGLRenderer;
  private scene = new THREE.Scene();
  private camera = new THREE.PerspectiveCamera(35);
  private sun = new THREE.DirectionalLight("white", 1.5);
  private controls: OrbitControls;
  private observer: ResizeObserver;
  private bodies = new Map<number, THREE.Group>();
  private solids: Solid[] = [];
  private robot: Solid[] = [];
  /** Of the sphere around the robot, when it was first seen. */
  private radius = 0;
  private pending = 0;

  constructor(host: HTMLElement, canvas: HTMLCanvasElement) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.shadowMap.enabled = true;
    const sky = new THREE.HemisphereLight("white", "#999", 1.9);
    sky.position.set(0, 0, 1);
    this.sun.castShadow = true;
    this.scene.add(sky, this.sun, this.sun.target);
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.maxPolarAngle = Math.PI / 2;
    this.controls.keyRotateSpeed = 12;
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener("change", () => this.draw());
    this.observer = new ResizeObserver(() => {
      this.renderer.setSize(host.clientWidth, host.clientHeight, false);
      this.camera.aspect = host.clientWidth / host.clientHeight;
      this.camera.updateProjectionMatrix();
      this.draw();
    });
    this.observer.observe(host);
  }

  build(stage: Stage) {
    this.clear();
    this.scene.background = new THREE.Color(colour("canvas"));
    this.scene.fog?.color.copy(this.scene.background);
    for (const shape of stage.shapes) {
      const body = this.bodies.get(shape.body) ?? new THREE.Group();
      const mesh = solid(shape, stage);
      body.matrixAutoUpdate = false;
      this.bodies.set(shape.body, body);
      this.scene.add(body.add(mesh));
      this.solids.push(mesh);
      if (shape.moves) this.robot.push(mesh);
    }
  }

  pose(poses: number[]) {
    for (const [index, body] of this.bodies) {
      const pose = poses.slice(index * POSE, (index + 1) * POSE);
      const rotation = new THREE.Matrix3().fromArray(pose, 3).transpose();
      body.matrix.setFromMatrix3(rotation).setPosition(new THREE.Vector3().fromArray(pose));
      body.updateMatrixWorld(true);
    }
    if (!this.radius) this.resetCamera();
    const { center } = this.bounds();
    this.sun.target.position.copy(center);
    this.sun.position.copy(center).addScaledVector(SUN, 5 * this.radius);
    if (this.follows) {
      // It trails a little, so that a robot's sway does not shake the picture.
      const shift = center.sub(this.controls.target);
      shift.setLength(Math.max(shift.length() - this.radius / 5, shift.length() / 30));
      this.controls.target.add(shift);
      this.camera.position.add(shift);
    }
    this.draw();
  }

  resetCamera() {
    const { center, radius } = this.bounds();
    this.radius = radius;
    this.controls.target.copy(center);
    const distance = (3.9 * radius) / Math.min(this.camera.aspect, 1);
    this.camera.position.copy(center).addScaledVector(VIEW, distance);
    Object.assign(this.camera, { near: radius / 20, far: GROUND }).updateProjectionMatrix();
    Object.assign(this.controls, { minDistance: radius / 2, maxDistance: 30 * radius });
    const reach = 2 * radius;
    const box = { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 8 * reach };
    Object.assign(this.sun.shadow.camera, box).updateProjectionMatrix();
    this.scene.fog = new THREE.Fog(colour("canvas"), 12 * radius, 60 * radius);
    this.controls.update();
    this.draw();
  }

  close() {
    cancelAnimationFrame(this.pending);
    this.clear();
    this.observer.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
  }

  private bounds(): THREE.Sphere {
    const box = new THREE.Box3();
    for (const mesh of this.robot) box.expandByObject(mesh);
    const sphere = box.getBoundingSphere(new THREE.Sphere());
    return sphere.radius > 0 ? sphere : new THREE.Sphere(undefined, 1);
  }

  private draw() {
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0;
      this.renderer.render(this.scene, this.camera);
    });
  }

  private clear() {
    for (const body of this.bodies.values()) this.scene.remove(body);
    this.solids.forEach(dispose);
    [this.bodies, this.solids, this.robot] = [new Map(), [], []];
  }
}
