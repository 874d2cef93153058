"""The contracts of contracts.rs in Pydantic. Times the model named on the replies of standard input."""

import sys
import time
from typing import Annotated, Literal

from pydantic import BaseModel, Field, model_validator


def text(most):
    return Annotated[str, Field(min_length=1, max_length=most)]


def number(kind, least, most=None):
    return Annotated[kind, Field(ge=least, le=most)]


class Closed(BaseModel, extra="forbid", strict=True):
    pass


class Ticket(Closed):
    category: Literal["billing", "bug", "how_to", "abuse"]
    priority: number(int, 1, 5)
    needs_human: bool
    summary: text(200)
    tags: Annotated[list[text(30)], Field(max_length=8)]
    assignee: str | None = None

    @model_validator(mode="after")
    def rule(self):
        assert self.priority < 5 or self.needs_human
        return self


class Customer(Closed):
    name: text(100)
    city: str
    vat_number: str | None = None


class Line(Closed):
    description: text(120)
    quantity: number(int, 1, 1000)
    unit: Literal["piece", "kilogram", "litre", "hour", "box"]
    unit_price: number(float, 0)
    taxable: bool
    discount_percent: number(int, 0, 100) | None = None


class Order(Closed):
    reference: text(40)
    customer: Customer
    lines: Annotated[list[Line], Field(min_length=1, max_length=5000)]
    total: number(float, 0)
    shipping_instructions: str | None = None

    @model_validator(mode="after")
    def rule(self):
        assert abs(sum(line.quantity * line.unit_price for line in self.lines) - self.total) <= 0.005
        return self


class Entity(Closed):
    text: text(80)
    kind: Literal["PERSON", "ORGANISATION", "PLACE", "PRODUCT", "EVENT", "DATE", "MONEY", "WORK_OF_ART", "LAW"]
    start: number(int, 0)
    end: number(int, 0)
    score: number(float, 0, 1)
    knowledgeBaseId: number(int, 0) | None = None
    otherNames: list[str]

    @model_validator(mode="after")
    def rule(self):
        assert self.start < self.end
        return self


class Annotations(Closed):
    language: str
    entities: list[Entity]


class Section(Closed):
    heading: str
    body: text(20_000)


class Article(Closed):
    title: text(200)
    sections: Annotated[list[Section], Field(min_length=1, max_length=20)]
    confidence: number(float, 0, 1)


def turn(read, replies):
    started = time.perf_counter()
    for reply in replies:
        read(reply)
    return time.perf_counter() - started


read, replies = globals()[sys.argv[1]].model_validate_json, sys.stdin.buffer.read().split(b"\n")
print(min(turn(read, replies) for _ in range(30)))
