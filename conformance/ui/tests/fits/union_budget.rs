use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Cell {
    Empty,
    Number(f64),
}

type Row = (Cell, Cell, Cell, Cell, Cell, Cell);

#[derive(LlmContract)]
#[contract(fits(bedrock))]
struct Table {
    head: Row,
    body: Vec<Row>,
    foot: Row,
}

fn main() {}
