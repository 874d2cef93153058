use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Address {
    street: Option<String>,
    number: Option<String>,
    floor: Option<String>,
    postcode: Option<String>,
    city: Option<String>,
    region: Option<String>,
    country: Option<String>,
}

#[derive(LlmContract)]
#[contract(fits(anthropic))]
struct Shipment {
    from: (Address, Address, Address),
    to: (Address, Address, Address),
}

fn main() {}
