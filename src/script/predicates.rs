//! Replacements for rhai's `filter`, `some`, `all`, `find`, `index_of`, `retain` and `drain`.
//!
//! rhai's own silently take any answer but `true` for false, even the 1 of `|x| x % 2`. These give the
//! same results, with a notice.

use std::cell::RefCell;
use std::collections::HashSet;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, FuncRegistration, Map, NativeCallContext};

use super::bind::RhaiResult;
use super::lab::Lab;
use super::types;

/// Says whether the item with an index passes a script's test.
type Test<'a> = &'a dyn Fn(&mut Dynamic, usize) -> RhaiResult<bool>;

/// One of the functions on an array. It is also given the index to start from.
type ArrayFunction = fn(&mut Array, Test, usize) -> RhaiResult<Dynamic>;

const ON_ARRAYS: [(&str, ArrayFunction); 7] = [
    ("filter", |array, test, _| filter(array, test)),
    ("some", |array, test, _| Ok(first(array, test, true, 0)?.is_some().into())),
    ("all", |array, test, _| Ok(first(array, test, false, 0)?.is_none().into())),
    ("find", |array, test, start| {
        Ok(first(array, test, true, start)?.map_or(Dynamic::UNIT, |index| array[index].clone()))
    }),
    ("index_of", |array, test, start| {
        Ok(first(array, test, true, start)?.map_or(-1, |index| index as i64).into())
    }),
    ("retain", |array, test, _| remove(array, test, false)),
    ("drain", |array, test, _| remove(array, test, true)),
];

pub fn register(engine: &mut Engine, lab: &Rc<Lab>) {
    let checker = Checker { lab: Rc::clone(lab), noticed: Rc::default() };
    let named = |name| FuncRegistration::new(name).with_purity(!matches!(name, "retain" | "drain"));
    for (name, function) in ON_ARRAYS {
        let checker = checker.clone();
        let call = move |context: NativeCallContext, array: &mut Array, test: FnPtr, start: i64| {
            let start = if start < 0 { (array.len() as i64 + start).max(0) } else { start };
            let passes = |item: &mut Dynamic, index: usize| {
                let index = [(index as i64).into()];
                let answer =
                    test.call_raw_with_extra_args(name, &context, Some(item), [], index, Some(0))?;
                Ok(checker.is_true(&answer, &test, name))
            };
            function(array, &passes, start as usize)
        };
        if matches!(name, "find" | "index_of") {
            named(name).register_into_engine(engine, call.clone());
        }
        named(name).register_into_engine(
            engine,
            move |context: NativeCallContext, array: &mut Array, test: FnPtr| {
                call(context, array, test, 0)
            },
        );
    }
    for name in ["filter", "retain", "drain"] {
        let checker = checker.clone();
        let call =
            move |context: NativeCallContext, map: &mut Map, test: FnPtr| -> RhaiResult<Map> {
                // `retain` returns what fails the test, and the others what passes it.
                let mut chosen = Map::new();
                for (key, item) in map.iter_mut() {
                    let answer = test.call_raw_with_extra_args(
                        name,
                        &context,
                        Some(item),
                        [key.into()],
                        [],
                        Some(1),
                    )?;
                    if checker.is_true(&answer, &test, name) != (name == "retain") {
                        chosen.insert(key.clone(), item.clone());
                    }
                }
                if name != "filter" {
                    map.retain(|key, _| !chosen.contains_key(key));
                }
                Ok(chosen)
            };
        named(name).register_into_engine(engine, call);
    }
}

#[derive(Clone)]
struct Checker {
    lab: Rc<Lab>,
    /// The names of the tests that have had their notice, so that a loop does not repeat it.
    noticed: Rc<RefCell<HashSet<String>>>,
}

impl Checker {
    /// `()` gets no notice, because that is what an `if` without `else` gives.
    fn is_true(&self, answer: &Dynamic, test: &FnPtr, caller: &str) -> bool {
        let is_ignored = !answer.is_bool() && !answer.is_unit();
        if is_ignored && self.noticed.borrow_mut().insert(test.fn_name().to_owned()) {
            self.lab.console.notice(&format!(
                "the function given to `{caller}` must give a bool; its {} counts as false",
                types::name_of(answer)
            ));
        }
        answer.as_bool() == Ok(true)
    }
}

fn filter(array: &mut Array, test: Test) -> RhaiResult<Dynamic> {
    let mut passed = Array::new();
    for (index, item) in array.iter_mut().enumerate() {
        if test(item, index)? {
            passed.push(item.clone());
        }
    }
    Ok(passed.into())
}

/// The index of the first item from `start` on for which the test gives `answer`.
fn first(array: &mut Array, test: Test, answer: bool, start: usize) -> RhaiResult<Option<usize>> {
    for (index, item) in array.iter_mut().enumerate().skip(start) {
        if test(item, index)? == answer {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Takes out and returns the items for which the test gives `answer`.
fn remove(array: &mut Array, test: Test, answer: bool) -> RhaiResult<Dynamic> {
    let answers = array.iter_mut().enumerate().map(|(index, item)| test(item, index));
    let mut answers = answers.collect::<RhaiResult<Vec<bool>>>()?.into_iter();
    Ok(array.extract_if(.., |_| answers.next() == Some(answer)).collect())
}
