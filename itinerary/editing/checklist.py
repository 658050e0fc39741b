"""Edits to the checklist and the practical notes."""

import datetime as dt
from typing import Literal

from itinerary.config import UserError
from itinerary.editing.money import mark_paid
from itinerary.planners.checklist import OWN
from itinerary.trips.itinerary import Itinerary, Note, Task
from itinerary.trips.shapes import new_id

MAX_TASKS = 500
MAX_NOTES = 100


def find_task(it: Itinerary, task_id: str) -> Task:
    for task in it.checklist:
        if task.id == task_id:
            return task
    raise UserError("That task is no longer on the checklist.")


def write_task(it: Itinerary, task_id: str, text: str, due: dt.date | None, owner: Literal["client", "agent"]) -> str:
    """With no id, the task is new."""
    if task_id:
        task = find_task(it, task_id)
        task.text, task.due, task.owner, task.edited = text, due, owner, True
        return f"Changed the task “{text}”"
    if len(it.checklist) >= MAX_TASKS:
        raise UserError(f"A checklist holds at most {MAX_TASKS} tasks.")
    it.checklist.append(Task(id=new_id(), text=text, due=due, owner=owner, edited=True))
    return f"Added the task “{text}”"


def tick(it: Itinerary, task_id: str, *, done: bool) -> str:
    task = find_task(it, task_id)
    if task.id in (OWN + "deposit", OWN + "balance"):
        return mark_paid(it, task.id.removeprefix(OWN), paid=done)
    task.done = done
    return f"{'Ticked' if done else 'Unticked'} “{task.text}”"


def remove_task(it: Itinerary, task_id: str) -> str:
    task = find_task(it, task_id)
    it.checklist.remove(task)
    it.removed_tasks.append(task.id)
    return f"Removed the task “{task.text}”"


def find_note(it: Itinerary, index: str) -> Note:
    if index not in map(str, range(len(it.notes))):
        raise UserError("That note is no longer in the trip.")
    return it.notes[int(index)]


def write_note(it: Itinerary, index: str, title: str, text: str) -> str:
    """With no index, the note is new."""
    if index:
        note = find_note(it, index)
        note.title, note.text, note.edited = title, text, True
        return f"Changed the note “{title}”"
    if len(it.notes) >= MAX_NOTES:
        raise UserError(f"A trip holds at most {MAX_NOTES} notes.")
    it.notes.append(Note(title=title, text=text, edited=True))
    return f"Added the note “{title}”"


def remove_note(it: Itinerary, index: str) -> str:
    note = find_note(it, index)
    it.notes.remove(note)
    return f"Removed the note “{note.title}”"
