//! What a function can do besides giving a value, and where each of those is barred.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Start,
    Def,
    Sense,
    Action,
    EachTick,
    OnBirth,
    /// A metric, an ending or a look.
    Observation,
    Diffusion,
    Next,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Draws,
    Stores,
    Paints,
    Moves,
    Spawns,
    Kills,
    /// It reads a group, a creature or another cell.
    Surveys,
}

impl Effect {
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Draws => "draws a random number",
            Self::Stores => "changes a variable",
            Self::Paints => "changes a field",
            Self::Moves => "moves or turns",
            Self::Spawns => "spawns",
            Self::Kills => "kills",
            Self::Surveys => "looks further",
        }
    }
}

/// The rule that an effect would break, and the advice.
pub fn bar(role: Role, effect: Effect) -> Option<(&'static str, &'static str)> {
    const KEEP: &str = "Do that under `each tick:`, keep the result in a `var`, and read it here.";
    const LATER: &str = "Do that under `each tick:`, or in an action.";
    Some(match (role, effect) {
        (Role::Next, Effect::Draws) => return None,
        (Role::Next, _) => ("A field's `next` can only read its own cell and the world's variables", KEEP),
        (_, Effect::Surveys) => return None,
        (Role::Sense, _) => (
            "A sense must only read",
            "Do that under `each tick:`, keep the result in a `var`, and let the sense read it.",
        ),
        (Role::Observation, _) => ("A metric, an ending or a look must only read", KEEP),
        (Role::Start, Effect::Spawns | Effect::Kills) => ("A starting value cannot spawn or kill", LATER),
        (Role::OnBirth, Effect::Spawns | Effect::Kills) => ("`on birth` cannot spawn or kill", LATER),
        (Role::Diffusion, Effect::Spawns | Effect::Kills) => ("`diffuse` cannot spawn or kill", LATER),
        _ => return None,
    })
}
