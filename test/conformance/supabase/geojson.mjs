import assert from "node:assert/strict";
import { beforeEach, it } from "node:test";
import { changes, connect, fails, ok, twin } from "./support.mjs";

const supabase = connect();
const stops = () => supabase.from("stops");
const collection = (...features) => ({ type: "FeatureCollection", features });
const feature = (coordinates, properties) => ({
  type: "Feature",
  geometry: { type: "Point", coordinates },
  properties,
});
const [LOUVRE, ORLY] = [
  [2.3376, 48.8606],
  [2.3652, 48.7262],
];

beforeEach(() => twin.seed(JSON.parse(process.argv[2])));

it("gives rows as features, with their other columns and embeds as properties", async () => {
  assert.deepEqual(
    await ok(stops().select("name, place, districts(name)").order("id").geojson()),
    collection(
      feature(LOUVRE, { name: "Louvre", districts: { name: "Centre" } }),
      feature(ORLY, { name: "Orly", districts: null }),
    ),
  );
  assert.deepEqual(await ok(stops().select().eq("id", 9).geojson()), collection());
});

it("gives a function's rows as features", async () => {
  const near = supabase.rpc("stops_within", { lng: 2.36, lat: 48.73, metres: 1000 });
  assert.deepEqual(await ok(near.select("id, place").geojson()), collection(feature(ORLY, { id: 2 })));
});

it("gives written rows as features", async () => {
  const row = { name: "Bercy", place: "SRID=4326;POINT(2.38 48.84)" };
  const written = await ok(stops().insert(row).select("id, place").geojson());
  assert.deepEqual(written, collection(feature([2.38, 48.84], { id: 3 })));
  assert.deepEqual(await changes(), ["created stops 3"]);
});

it("refuses a selection with no geometry, and undoes its write", async () => {
  const refusal = { status: 400, code: "22023", message: "geometry column is missing" };
  await fails(stops().delete().eq("id", 1).select("name").geojson(), refusal);
  assert.deepEqual(await changes(), []);
});

for (const time of ["once", "again after a reset"]) {
  it(`projects coordinates ${time}`, async () => {
    assert.deepEqual(await ok(stops().select("on_the_web").eq("id", 1)), [{ on_the_web: 260_220 }]);
  });
}
