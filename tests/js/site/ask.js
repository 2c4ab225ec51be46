import { World } from "gridreach";

export async function ask() {
  const world = await World.create({ width: 100_000, height: 100_000 });
  world.block([0, 10, 99_998, 10]);
  const copy = await World.read(world.save(), { format: "gri" });
  const refusal = await World.read("nonsense", { format: "image" }).catch((error) => error.code);
  return `${copy.path([0, 0], [0, 99]).length} ${refusal}`;
}
