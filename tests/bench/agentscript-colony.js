// The `colony` preset written for AgentScript, as a peer in the speed benchmark.
// It follows the rules of tests/baseline/colony.rs, with the default settings and plan hard-coded.

const PATCHES_PER_SIDE = 25; // As fast as any tried: 50, 25, 20 and 12.
const PIXEL = PATCHES_PER_SIDE / 600; // AgentScript measures in patches.
const [SIGHT, REACH, ANT_STRIDE, SPIDER_STRIDE] = [107, 12, 4, 2].map((pixels) => pixels * PIXEL);
const [FOUNDERS_PER_SPECIES, CROWD, STRENGTH, COOLDOWN, PERIOD] = [80, 1600, 3, 100, 100];
const [DEED_GAIN, SETBACK_LOSS, LEARNING_RATE] = [1, 0.1, 0.02];
const [MATE, DESTROY] = [0, 1];

// The package's sources import by absolute URL, so only its bundle loads from disk. That bundle paints
// colour maps as it loads, and Node has no canvas, hence the stand-in and the late import.
const blankContext = new Proxy({}, { get: () => () => ({ data: [0, 0, 0, 255] }) });
globalThis.OffscreenCanvas ??= class {
  getContext = () => blankContext;
};

const defineColony = ({ Model, util }) =>
  class Colony extends Model {
    setup(seed) {
      // This replaces Math.random with a generator that needs a well-spread, nonzero seed.
      util.randomSeed(1 + ((Math.imul(seed, 0x9e3779b1) >>> 0) % 2147483646));
      this.turtleBreeds("ants spiders");
      this.ants.setDefault("stride", ANT_STRIDE).setDefault("foes", this.spiders);
      this.spiders.setDefault("stride", SPIDER_STRIDE).setDefault("foes", this.ants);
      this.patches.cacheRect(1);
      for (const breed of [this.ants, this.spiders]) {
        breed.create(FOUNDERS_PER_SPECIES, (founder) => {
          founder.setxy(...this.world.randomPoint());
          this.beginLife(founder, [0.5, 0.5], 0);
        });
      }
    }

    beginLife(creature, priorities, fertileFrom) {
      creature.drives = priorities.map((priority) => ({ priority, satiation: 0, setbacks: 0, successes: 0 }));
      Object.assign(creature, { age: 0, health: STRENGTH, killed: false, fertileFrom });
      Object.assign(creature, { trip: null, target: null, walking: false });
    }

    step() {
      // Births, deaths and moves wait until all have acted, so that queries see the start of the tick.
      this.births = [];
      this.deaths = [];
      this.turtles.ask((creature) => creature.killed || this.act(creature));
      for (const creature of this.deaths) creature.die();
      this.turtles.ask((creature) => {
        if (creature.walking) this.walk(creature);
        if (++creature.age % PERIOD === 0) this.learn(creature);
      });
      for (const { actor, priorities } of this.births) {
        actor.hatch(1, actor.breed, (child) => this.beginLife(child, priorities, actor.fertileFrom));
      }
    }

    act(creature) {
      if (creature.trip === null) return this.startTrip(creature);
      const partner = this.isWilling(creature, creature.trip) ? this.nearestPartner(creature) : null;
      creature.walking = partner === null;
      if (partner === null) return;
      if (creature.trip === MATE) this.mate(creature, partner);
      else if (creature.breed === this.ants) this.fight(creature, partner);
      else this.fight(partner, creature);
      creature.trip = partner.trip = null;
      partner.walking = false;
    }

    startTrip(creature) {
      const preference = this.reward(creature, MATE) - this.reward(creature, DESTROY);
      creature.trip = preference === 0 ? util.randomInt(2) : preference > 0 ? MATE : DESTROY;
      creature.target = this.world.randomPoint();
      creature.facexy(...creature.target);
    }

    walk(creature) {
      creature.walking = false;
      const [x, y] = creature.target;
      if (creature.distanceXY(x, y) > creature.stride) return creature.forward(creature.stride);
      creature.setxy(x, y);
      creature.trip = null;
    }

    isWilling(creature, purpose) {
      return creature.trip === purpose && (purpose === DESTROY || creature.fertileFrom <= this.ticks);
    }

    nearestPartner(creature) {
      const breed = creature.trip === MATE ? creature.breed : creature.foes;
      // `turtles.inRadius` takes only whole patches, and reach is less than one.
      const willing = this.turtles
        .inPatchRect(creature, 1, 1, true)
        .inRadius(creature, REACH)
        .with((other) => other.breed === breed && this.isWilling(other, creature.trip));
      return willing.isEmpty() ? null : willing.sortBy("id").minOneOf((other) => creature.distance(other));
    }

    // Sight covers so much of the world that a scan is faster than gathering from patches.
    sees(creature, other) {
      return util.sqDistance(creature.x, creature.y, other.x, other.y) <= SIGHT * SIGHT;
    }

    headCount(creature, drive) {
      const breed = drive === MATE ? creature.breed : creature.foes;
      return breed.count((other) => this.sees(creature, other)) || 1;
    }

    reward(creature, drive) {
      const { satiation, priority } = creature.drives[drive];
      const urgency = 1 - satiation ** Math.tan((priority * Math.PI) / 2);
      return (urgency * DEED_GAIN) / this.headCount(creature, drive);
    }

    satiate(creature, drive, amount) {
      const state = creature.drives[drive];
      state.satiation = util.clamp(state.satiation + amount / this.headCount(creature, drive), 0, 1);
    }

    mate(actor, partner) {
      for (const parent of [actor, partner]) {
        parent.fertileFrom = this.ticks + COOLDOWN;
        this.satiate(parent, MATE, DEED_GAIN);
      }
      const elder = actor.id < partner.id ? actor : partner;
      this.births.push({ actor, priorities: elder.drives.map((drive) => drive.priority) });
      this.tellWitnesses(actor, true);
    }

    fight(ant, spider) {
      const [winner, loser] = --spider.health === 0 ? [ant, spider] : [spider, ant];
      loser.killed = true;
      this.deaths.push(loser);
      this.satiate(winner, DESTROY, DEED_GAIN);
      this.tellWitnesses(loser, false);
    }

    tellWitnesses(subject, isBirth) {
      this.turtles.ask((witness) => {
        if (!this.sees(witness, subject)) return;
        const drive = witness.breed === subject.breed ? MATE : DESTROY;
        const isSuccess = isBirth === (drive === MATE);
        witness.drives[drive][isSuccess ? "successes" : "setbacks"]++;
        if (!isSuccess) this.satiate(witness, drive, -SETBACK_LOSS);
      });
    }

    learn(creature) {
      for (const drive of creature.drives) {
        const change = LEARNING_RATE * (drive.setbacks ** 2 - drive.successes ** 2);
        drive.priority = util.clamp(drive.priority + change, 0.05, 0.95);
        drive.setbacks = drive.successes = 0;
      }
    }
  };

// Defined once, so that later runs reuse the optimised code.
const colonyClass = import("agentscript/dist/agentscript2d.js").then(defineColony);

export async function runColony(seed, ticks) {
  const Colony = await colonyClass;
  const model = new Colony({ minX: 0, maxX: PATCHES_PER_SIDE - 1, minY: 0, maxY: PATCHES_PER_SIDE - 1 });
  model.setup(seed);
  const { ants, spiders, turtles } = model;
  let creatureTicks = 0;
  while (model.ticks < ticks && ants.length >= 2 && spiders.length >= 2 && turtles.length < CROWD) {
    creatureTicks += turtles.length;
    model.step();
  }
  const means = (breed) => [MATE, DESTROY].map((d) => breed.map((c) => c.drives[d].priority).avg() || 0);
  const [antMatePriority, antDestroyPriority] = means(ants);
  const [spiderMatePriority, spiderDestroyPriority] = means(spiders);
  const counts = { ticks: model.ticks, creatureTicks, ants: ants.length, spiders: spiders.length };
  return { ...counts, antMatePriority, antDestroyPriority, spiderMatePriority, spiderDestroyPriority };
}
