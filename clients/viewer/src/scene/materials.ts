/** The shaders of the level and of what is laid over it. Colours are used as they are written. */
import { DoubleSide, ShaderMaterial, Vector2, Vector3 } from "three";

/** What all of the scene's shaders share. */
export const uniforms = {
  cut: { value: 1e9 },
  /** The lowest and highest of the level. */
  heights: { value: new Vector2(0, 1) },
  /** Metres between the lines of the ground's grid. */
  grid: { value: 10 },
  /** The way to the light, which turns with the camera so that no side is seen in shadow. */
  sun: { value: new Vector3(0, 1, 0) },
  /** The canvas's size in CSS pixels. */
  screen: { value: new Vector2(1, 1) },
};

export const sunlight = /* glsl */ `
  uniform vec3 sun;
  float sunlight(vec3 normal) {
    return 0.42 + 0.16 * normal.y + 0.62 * max(dot(normal, sun), 0.0);
  }`;

/** Ground goes from dark to light with its height, walls are paler, and the cut's edge glows. */
export function levelMaterial(): ShaderMaterial {
  return new ShaderMaterial({
    uniforms,
    side: DoubleSide,
    vertexShader: /* glsl */ `
      varying vec3 place;
      varying vec3 shade;
      varying float steepness;
      uniform vec2 heights;
      ${sunlight}
      void main() {
        float height = clamp((position.y - heights.x) / max(heights.y - heights.x, 12.0), 0.0, 1.0);
        vec3 ground = mix(vec3(0.135, 0.175, 0.205), vec3(0.27, 0.315, 0.33), height);
        steepness = 1.0 - smoothstep(0.45, 0.8, abs(normal.y));
        // Slopes are lit as if they were steeper, or gentle hills would look flat.
        vec3 relief = normalize(normal * vec3(2.2, 1.0, 2.2));
        shade = mix(ground, vec3(0.44, 0.47, 0.52), steepness) * sunlight(relief);
        place = position;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      varying vec3 place;
      varying vec3 shade;
      varying float steepness;
      uniform float cut;
      uniform float grid;
      void main() {
        vec2 cell = place.xz / grid;
        vec2 width = fwidth(cell);
        float edge = step(cut - 1.5 * fwidth(place.y), place.y);
        if (place.y > cut) discard;
        vec2 line = 1.0 - min(abs(fract(cell + 0.5) - 0.5) / max(width, 1e-5), 1.0);
        float fade = 1.0 - smoothstep(0.02, 0.12, max(width.x, width.y));
        vec3 colour = shade + 0.035 * fade * (1.0 - steepness) * max(line.x, line.y);
        gl_FragColor = vec4(mix(colour, vec3(0.35, 0.66, 1.0), edge), 1.0);
      }`,
  });
}

/**
 * Unlit and see-through, coloured by its vertices. It is drawn `lift` metres nearer the eye than it
 * is, so that ground which it follows only roughly does not hide it.
 */
export function overlayMaterial(lift: number | "above all"): ShaderMaterial {
  const isAboveAll = lift === "above all";
  return new ShaderMaterial({
    uniforms: {
      cut: isAboveAll ? { value: 1e9 } : uniforms.cut,
      lift: { value: isAboveAll ? 0 : lift },
    },
    side: DoubleSide,
    forceSinglePass: true,
    transparent: true,
    depthWrite: false,
    depthTest: !isAboveAll,
    vertexShader: /* glsl */ `
      attribute vec4 tint;
      uniform float lift;
      varying vec4 colour;
      varying float height;
      void main() {
        vec4 seen = modelViewMatrix * vec4(position, 1.0);
        seen.xyz += lift * (isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(seen.xyz));
        colour = tint;
        height = position.y;
        gl_Position = projectionMatrix * seen;
      }`,
    fragmentShader: /* glsl */ `
      uniform float cut;
      varying vec4 colour;
      varying float height;
      void main() {
        if (height > cut) discard;
        gl_FragColor = colour;
      }`,
  });
}
