//! Reading FlatZinc, by the grammar in the MiniZinc handbook.

use std::collections::{HashMap, HashSet};

use super::annotations::{self, Annotation};
use super::program::{Constraint, Goal, Program, Remark, Shown, Value, Variable, hull};
use super::tokens::Token::{self, Colons, Dots, Int, Symbol, Word};
use super::tokens::Tokens;

/// Annotations are read by recursion, so this bounds the stack.
const DEEPEST_ANNOTATION: usize = 64;
/// How many variables there may be. A line of older FlatZinc can declare any number.
const MOST_VARIABLES: usize = 1 << 24;

const NO_FLOATS: &str = "floats are not supported; scale them to integers";
const NO_SETS: &str = "set variables are not supported; \
    flatten the model with backtrail.msc, whose library turns them into Booleans";
const NO_JSON: &str = "FlatZinc JSON is not supported; \
    flatten the model with backtrail.msc, or with `--fzn-format fzn`";

type Read<T = ()> = Result<T, Remark>;

/// `seed` is for the search annotations that choose at random.
pub fn parse(text: &str, seed: u64) -> Read<Program<'_>> {
    let mut reader = Reader {
        tokens: Tokens::new(text)?,
        names: HashMap::new(),
        floats: HashSet::new(),
        program: Program::default(),
    };
    if reader.tokens.next == Symbol('{') && text.trim_end().ends_with('}') {
        return Err((reader.tokens.line, NO_JSON.into()));
    }
    loop {
        match reader.tokens.next {
            Word("predicate") => reader.skip_predicate()?,
            Word("constraint") => reader.constraint()?,
            Word("solve") => break reader.goal(seed)?,
            Token::End => return Err(reader.tokens.unexpected("a `solve` item")),
            _ => reader.declaration()?,
        }
        reader.end_item()?;
    }
    // The handbook's own examples leave out the last semicolon.
    reader.tokens.accept(Symbol(';'))?;
    reader.tokens.expect(Token::End)?;
    Ok(reader.program)
}

/// The type of a declaration, or of each entry of an array.
enum Type {
    Bool,
    /// With its values, unless it is `int`.
    Int(Option<Value>),
    Set,
    /// A constant float, or a set of them.
    Float,
}

struct Reader<'a> {
    tokens: Tokens<'a>,
    names: HashMap<&'a str, Value>,
    /// The constants that are floats. Only annotations may use them.
    floats: HashSet<&'a str>,
    program: Program<'a>,
}

impl<'a> Reader<'a> {
    /// An error about what was just read.
    fn refuse<T>(&self, cause: impl Into<String>) -> Read<T> {
        Err((self.tokens.last_line, cause.into()))
    }

    /// A missing semicolon is blamed on the item that lacks it.
    fn end_item(&mut self) -> Read {
        match self.tokens.accept(Symbol(';'))? {
            true => Ok(()),
            false => self.refuse(self.tokens.unexpected(Symbol(';')).1),
        }
    }

    fn skip_predicate(&mut self) -> Read {
        while !matches!(self.tokens.next, Symbol(';' | ')') | Token::End) {
            self.tokens.take()?;
        }
        self.tokens.expect(Symbol(')'))
    }

    fn name(&mut self) -> Read<&'a str> {
        match self.tokens.next {
            Word(name) => self.tokens.take().map(|_| name),
            _ => Err(self.tokens.unexpected("a name")),
        }
    }

    fn int(&mut self) -> Read<i64> {
        match self.tokens.next {
            Int(number) => self.tokens.take().map(|_| number),
            Token::Float => Err((self.tokens.line, NO_FLOATS.into())),
            _ => Err(self.tokens.unexpected("an integer")),
        }
    }

    /// Items between commas, up to and including `close`.
    fn list<T>(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let mut items = Vec::new();
        while !self.tokens.accept(Symbol(close))? {
            items.push(item(self)?);
            if self.tokens.next != Symbol(close) && !self.tokens.accept(Symbol(','))? {
                return Err(self.tokens.unexpected(format_args!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn value(&mut self) -> Read<Value> {
        match self.tokens.accept(Symbol('['))? {
            true => Ok(Value::Array(self.list(']', Self::entry)?.into())),
            false => self.basic_value(),
        }
    }

    fn entry(&mut self) -> Read<Value> {
        match self.basic_value()? {
            Value::Array(_) => self.refuse("expected a single value, but found an array"),
            entry => Ok(entry),
        }
    }

    /// Any value but an array that is written out.
    fn basic_value(&mut self) -> Read<Value> {
        match self.tokens.next {
            Word(_) => match self.name()? {
                "false" => Ok(Value::Int(0)),
                "true" => Ok(Value::Int(1)),
                name => match self.names.get(name).cloned() {
                    Some(value) => self.subscripted(value),
                    None if self.floats.contains(name) => self.refuse(NO_FLOATS),
                    None => self.refuse(format!("{} is not declared", Word(name))),
                },
            },
            Symbol('{') => {
                self.tokens.take()?;
                self.members()
            }
            Int(_) | Token::Float => match (self.int()?, self.tokens.accept(Dots)?) {
                (min, true) => Ok(Value::range(min, self.int()?)),
                (number, false) => Ok(Value::Int(number)),
            },
            _ => Err(self.tokens.unexpected("a value")),
        }
    }

    /// The rest of a set, after its opening brace.
    fn members(&mut self) -> Read<Value> {
        let members = self.list('}', |reader| reader.int().map(|int| int..=int))?;
        Ok(Value::Set(members.into()))
    }

    fn subscripted(&mut self, value: Value) -> Read<Value> {
        if !matches!(value, Value::Array(_)) || !self.tokens.accept(Symbol('['))? {
            return Ok(value);
        }
        let (index, entries) = (self.int()?, value.entries());
        self.tokens.expect(Symbol(']'))?;
        match (1..=entries.len() as i64).contains(&index) {
            true => Ok(entries[index as usize - 1].clone()),
            false => self.refuse(format!("the index {index} is not in 1..{}", entries.len())),
        }
    }

    fn annotations(&mut self) -> Read<Vec<Annotation<'a>>> {
        let mut annotations = Vec::new();
        while self.tokens.accept(Colons)? {
            let name = self.name()?;
            annotations.push(self.call(name, 0)?);
        }
        Ok(annotations)
    }

    fn call(&mut self, name: &'a str, depth: usize) -> Read<Annotation<'a>> {
        let arguments = match self.tokens.accept(Symbol('('))? {
            true => self.list(')', |reader| reader.argument(depth + 1))?,
            false => Vec::new(),
        };
        Ok(Annotation::Call(name, arguments))
    }

    fn argument(&mut self, depth: usize) -> Read<Annotation<'a>> {
        if depth > DEEPEST_ANNOTATION {
            return self.refuse(format!("annotations may nest {DEEPEST_ANNOTATION} deep"));
        }
        match self.tokens.next {
            Word(name) if !matches!(name, "true" | "false") && !self.names.contains_key(name) => {
                self.tokens.take()?;
                self.call(name, depth)
            }
            Symbol('[') => {
                self.tokens.take()?;
                let items = self.list(']', |reader| reader.argument(depth + 1))?;
                Ok(Annotation::List(items))
            }
            Symbol('{') => {
                self.tokens.take()?;
                if self.tokens.next != Token::Float {
                    return self.members().map(Annotation::Value);
                }
                self.list('}', |reader| reader.argument(depth + 1))?;
                Ok(Annotation::Other)
            }
            Token::Float | Token::Text => {
                self.tokens.take()?;
                if self.tokens.accept(Dots)? {
                    self.tokens.take()?;
                }
                Ok(Annotation::Other)
            }
            _ => self.basic_value().map(Annotation::Value),
        }
    }

    /// The length in `array [1..n] of`, if that comes next.
    fn array_length(&mut self) -> Read<Option<usize>> {
        if !self.tokens.accept(Word("array"))? {
            return Ok(None);
        }
        for token in [Symbol('['), Int(1), Dots] {
            self.tokens.expect(token)?;
        }
        let length = usize::try_from(self.int()?.max(0)).unwrap_or(usize::MAX);
        self.tokens.expect(Symbol(']'))?;
        self.tokens.expect(Word("of"))?;
        Ok(Some(length))
    }

    fn basic_type(&mut self, is_var: bool) -> Read<Type> {
        match self.tokens.next {
            Word("bool") => self.tokens.take().map(|_| Type::Bool),
            Word("int") => self.tokens.take().map(|_| Type::Int(None)),
            Word("float") if is_var => Err((self.tokens.line, NO_FLOATS.into())),
            Word("float") => self.tokens.take().map(|_| Type::Float),
            Word("set") if is_var => Err((self.tokens.line, NO_SETS.into())),
            Word("set") => {
                self.tokens.take()?;
                self.tokens.expect(Word("of"))?;
                match self.tokens.accept(Word("float"))? {
                    true => Ok(Type::Float),
                    false => self.basic_type(true).map(|_| Type::Set),
                }
            }
            Int(_) | Token::Float | Symbol('{') => match self.basic_value()? {
                values @ Value::Set(_) => Ok(Type::Int(Some(values))),
                _ => Err(self.tokens.unexpected(Dots)),
            },
            _ if is_var => Err(self.tokens.unexpected("a type, such as `1..9`")),
            _ => Err(self.tokens.unexpected("a declaration or a constraint")),
        }
    }

    fn declaration(&mut self) -> Read {
        let length = self.array_length()?;
        let is_var = self.tokens.accept(Word("var"))?;
        let kind = self.basic_type(is_var)?;
        self.tokens.expect(Symbol(':'))?;
        let (name, annotations) = (self.name()?, self.annotations()?);
        if matches!(kind, Type::Float) {
            self.floats.insert(name);
            self.tokens.expect(Symbol('='))?;
            return self.argument(0).map(drop);
        }
        let value = if self.tokens.accept(Symbol('='))? {
            let value = self.value()?;
            self.check_assigned(&value, &kind, length)?;
            value
        } else if !is_var {
            return Err(self.tokens.unexpected(Symbol('=')));
        } else if length.unwrap_or(1) > MOST_VARIABLES - self.program.variables.len() {
            return self.refuse(format!("there may be {MOST_VARIABLES} variables at most"));
        } else if let Some(length) = length {
            Value::Array((0..length).map(|_| self.new_var(&kind)).collect())
        } else {
            self.new_var(&kind)
        };
        let shape = annotations::output_shape(&annotations, length);
        if let Some(shape) = shape.or_else(|cause| self.refuse(cause))? {
            if matches!(kind, Type::Set) {
                return self.refuse("a set cannot be an output");
            }
            self.program.shown.push(Shown {
                name: name.into(),
                value: value.clone(),
                is_bool: matches!(kind, Type::Bool),
                shape,
            });
        }
        match self.names.insert(name, value) {
            Some(_) => self.refuse(format!("{} is declared twice", Word(name))),
            None => Ok(()),
        }
    }

    fn new_var(&mut self, kind: &Type) -> Value {
        let var = Value::Var(self.program.variables.len());
        let bounds = match kind {
            Type::Int(Some(values @ Value::Set(ranges))) => {
                if ranges.len() > 1 {
                    self.confine(&var, values);
                }
                hull(ranges)
            }
            Type::Bool => (0, 1),
            _ => (i64::MIN, i64::MAX),
        };
        let is_bool = matches!(kind, Type::Bool);
        self.program.variables.push(Variable { bounds, is_bool });
        var
    }

    fn confine(&mut self, value: &Value, values: &Value) {
        let arguments = vec![value.clone(), values.clone()];
        let constraint = Constraint::new("set_in", arguments, self.tokens.last_line);
        self.program.constraints.push(constraint);
    }

    /// Checks that `value` has its declared type, and requires it to be in the declared domain.
    fn check_assigned(&mut self, value: &Value, kind: &Type, length: Option<usize>) -> Read {
        let found = matches!(value, Value::Array(_)).then_some(value.entries().len());
        if found != length {
            let describe = |length: Option<usize>| {
                length.map_or("a single value".into(), |n| format!("an array of {n}"))
            };
            let (wanted, found) = (describe(length), describe(found));
            return self.refuse(format!("expected {wanted}, but found {found}"));
        }
        for entry in value.entries() {
            match (kind, entry) {
                (Type::Bool, &Value::Var(var)) if self.program.variables[var].is_bool => {}
                (Type::Bool, Value::Int(0 | 1)) | (Type::Set, Value::Set(_)) => {}
                (Type::Int(None), Value::Int(_) | Value::Var(_)) => {}
                (Type::Int(Some(values)), Value::Int(_) | Value::Var(_)) => {
                    self.confine(entry, values);
                }
                _ => return self.refuse("this value is not of the declared type"),
            }
        }
        Ok(())
    }

    fn constraint(&mut self) -> Read {
        self.tokens.take()?;
        let (line, predicate) = (self.tokens.line, self.name()?);
        self.tokens.expect(Symbol('('))?;
        let mut constraint = Constraint::new(predicate, self.list(')', Self::value)?, line);
        annotations::apply(&self.annotations()?, &mut constraint);
        self.program.constraints.push(constraint);
        Ok(())
    }

    fn goal(&mut self, seed: u64) -> Read {
        self.program.goal_line = self.tokens.line;
        self.tokens.take()?;
        for annotation in self.annotations()? {
            annotations::add_search(&annotation, seed, &mut self.program);
        }
        let goal = match self.tokens.next {
            Word("satisfy") => return self.tokens.take().map(drop),
            Word("minimize") => Goal::Minimize,
            Word("maximize") => Goal::Maximize,
            _ => {
                return Err(self
                    .tokens
                    .unexpected("`satisfy`, `minimize` or `maximize`"));
            }
        };
        self.tokens.take()?;
        self.program.goal = match self.entry()? {
            Value::Set(_) => return self.refuse("the objective must be an integer"),
            objective => goal(objective),
        };
        Ok(())
    }
}
