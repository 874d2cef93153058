use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(rooms.contains(&self.0), "the room exists", with(rooms))]
struct Room(u8);

fn main() {}
