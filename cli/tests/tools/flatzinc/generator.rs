//! Random FlatZinc, beside plain closures that say what each predicate means.

use std::iter::zip;

use backtrail::Random;

const INTS: usize = 4;
const BOOLS: usize = 4;

/// Each argument is a list of numbers. A single value is a list of one.
type Meaning = fn(&[Vec<i64>]) -> bool;

fn dot(v: &[Vec<i64>]) -> i64 {
    zip(&v[0], &v[1])
        .map(|(weight, value)| weight * value)
        .sum()
}

fn at(array: &[i64], index: i64) -> Option<i64> {
    array.get(usize::try_from(index).ok()?).copied()
}

fn tally(array: &[i64], value: i64) -> i64 {
    array.iter().filter(|&&entry| entry == value).count() as i64
}

fn power(v: &[Vec<i64>]) -> bool {
    let whole = v[0][0].pow(v[1][0].unsigned_abs() as u32);
    Some(v[2][0])
        == if v[1][0] < 0 {
            1i64.checked_div(whole)
        } else {
            Some(whole)
        }
}

fn fits(starts: &[i64], lengths: &[i64], demands: &[i64], capacity: i64) -> bool {
    let load = |time| -> i64 {
        let runs = |&i: &usize| (starts[i]..starts[i] + lengths[i]).contains(&time);
        (0..starts.len()).filter(runs).map(|i| demands[i]).sum()
    };
    (lengths.iter().chain(demands).chain([&capacity])).all(|&amount| amount >= 0)
        && starts.iter().all(|&time| load(time) <= capacity)
}

/// The name, the kind of each argument, and the meaning. `i` is an integer, `b` a Boolean and `k` a
/// constant. `I`, `B` and `K` are arrays of those, all of one length, and `J` and `C` arrays of
/// integers and Booleans of another. `F` has constant Booleans, `T` the rows of a table, and `A` an
/// automaton. `S` is a set, and a digit is itself.
#[rustfmt::skip]
pub const PREDICATES: &[(&str, &str, Meaning)] = &[
    // The first `REIFIED` can end in `_reif` and `_imp`.
    ("int_eq", "ii", |v| v[0] == v[1]),
    ("int_ne", "ii", |v| v[0] != v[1]),
    ("int_le", "ii", |v| v[0] <= v[1]),
    ("int_lt", "ii", |v| v[0] < v[1]),
    ("int_lin_eq", "KIk", |v| dot(v) == v[2][0]),
    ("int_lin_ne", "KIk", |v| dot(v) != v[2][0]),
    ("int_lin_le", "KIk", |v| dot(v) <= v[2][0]),
    ("set_in", "iS", |v| v[1].contains(&v[0][0])),
    ("bool_eq", "bb", |v| v[0] == v[1]),
    ("bool_le", "bb", |v| v[0] <= v[1]),
    ("bool_lt", "bb", |v| v[0] < v[1]),
    ("bool_clause", "BC", |v| v[0].contains(&1) || v[1].contains(&0)),

    ("int_abs", "ii", |v| v[0][0].abs() == v[1][0]),
    ("int_plus", "iii", |v| v[0][0] + v[1][0] == v[2][0]),
    ("int_times", "iii", |v| v[0][0] * v[1][0] == v[2][0]),
    ("int_div", "iii", |v| v[0][0].checked_div(v[1][0]) == Some(v[2][0])),
    ("int_mod", "iii", |v| v[0][0].checked_rem(v[1][0]) == Some(v[2][0])),
    ("int_min", "iii", |v| v[0][0].min(v[1][0]) == v[2][0]),
    ("int_max", "iii", |v| v[0][0].max(v[1][0]) == v[2][0]),
    ("int_pow", "iii", power),
    ("int_pow_fixed", "iki", power),
    ("array_int_minimum", "iI", |v| v[1].iter().min() == Some(&v[0][0])),
    ("array_int_maximum", "iI", |v| v[1].iter().max() == Some(&v[0][0])),
    ("array_int_element", "iKi", |v| at(&v[1], v[0][0] - 1) == Some(v[2][0])),
    ("array_var_int_element", "iIi", |v| at(&v[1], v[0][0] - 1) == Some(v[2][0])),
    ("array_bool_element", "iFb", |v| at(&v[1], v[0][0] - 1) == Some(v[2][0])),
    ("array_var_bool_element", "iBb", |v| at(&v[1], v[0][0] - 1) == Some(v[2][0])),
    ("bool2int", "bi", |v| v[0] == v[1]),
    ("bool_not", "bb", |v| v[0] != v[1]),
    ("bool_xor", "bb", |v| v[0] != v[1]),
    ("bool_xor", "bbb", |v| v[0][0] ^ v[1][0] == v[2][0]),
    ("bool_and", "bbb", |v| v[0][0] & v[1][0] == v[2][0]),
    ("bool_or", "bbb", |v| v[0][0] | v[1][0] == v[2][0]),
    ("bool_lin_eq", "KBi", |v| dot(v) == v[2][0]),
    ("bool_lin_le", "KBk", |v| dot(v) <= v[2][0]),
    ("array_bool_and", "Bb", |v| v[0].contains(&0) == (v[1] == [0])),
    ("array_bool_or", "Bb", |v| v[0].contains(&1) == (v[1] == [1])),
    ("array_bool_xor", "B", |v| tally(&v[0], 1) % 2 == 1),

    ("backtrail_all_different", "I", |v| v[0].iter().all(|&x| tally(&v[0], x) == 1)),
    ("backtrail_count", "Iki", |v| tally(&v[0], v[1][0]) == v[2][0]),
    ("backtrail_cardinality", "JKI", |v| zip(&v[1], &v[2]).all(|(&x, &n)| tally(&v[0], x) == n)),
    ("backtrail_circuit", "I1", |v| {
        let after = |hops| (0..hops).try_fold(1, |node, _| at(&v[0], node - 1));
        after(v[0].len()) == Some(1) && (1..v[0].len()).all(|hops| after(hops) != Some(1))
    }),
    ("backtrail_inverse", "I1I0", |v| {
        zip(1.., &v[0]).all(|(i, &j)| at(&v[2], j) == Some(i))
            && zip(0.., &v[2]).all(|(j, &i)| at(&v[0], i - 1) == Some(j))
    }),
    ("backtrail_lex_less_int", "IJ", |v| v[0] < v[1]),
    ("backtrail_lex_less_bool", "BC", |v| v[0] < v[1]),
    ("backtrail_lex_at_most_int", "IJ", |v| v[0] <= v[1]),
    ("backtrail_lex_at_most_bool", "BC", |v| v[0] <= v[1]),
    ("backtrail_table_int", "IT", |v| v[1].chunks(v[0].len()).any(|row| row == v[0])),
    ("backtrail_regular", "I2A1S", |v| {
        let next = |state: i64, &symbol: &i64| {
            (state > 0 && (1..=2).contains(&symbol)).then(|| v[2][(2 * state + symbol - 3) as usize])
        };
        v[0].iter().try_fold(1, next).is_some_and(|state| state > 0 && v[4].contains(&state))
    }),
    ("backtrail_no_overlap", "II", |v| fits(&v[0], &v[1], &vec![1; v[0].len()], 1)),
    ("backtrail_cumulative", "IIIi", |v| fits(&v[0], &v[1], &v[2], v[3][0])),
    ("backtrail_bin_loads", "I1KJ", |v| {
        let load = |bin| -> i64 { zip(&v[0], &v[2]).filter(|it| *it.0 == bin).map(|it| it.1).sum() };
        v[0].iter().all(|&bin| at(&v[3], bin - 1).is_some())
            && zip(1.., &v[3]).all(|(bin, &wanted)| load(bin) == wanted)
    }),
];

const REIFIED: usize = 12;

#[derive(Clone, Copy)]
enum Entry {
    Constant(i64),
    Var(usize),
}

pub struct Case {
    random: Random,
    /// All but the `solve` item.
    pub text: String,
    /// The variables that are printed. They are named `v0`, `v1` and so on, and `v0` is one.
    pub shown: Vec<usize>,
    /// Each assignment of all variables that obeys the constraints so far.
    pub solutions: Vec<Vec<i64>>,
}

impl Case {
    /// With `open`, some variables are `var int`, and get their domains from constraints.
    pub fn new(seed: u64, open: bool) -> Self {
        let mut case = Self {
            random: Random::new(seed),
            text: String::new(),
            shown: Vec::new(),
            solutions: vec![Vec::new()],
        };
        let mut rules = String::new();
        for var in 0..INTS + BOOLS {
            let (low, high) = case.pick(&[(-3, 2), (0, 3), (1, 4), (0, 1), (-1, 3)]);
            let mut values = Vec::from_iter(if var < INTS { low..=high } else { 0..=1 });
            let kind = match case.random.below(4) {
                _ if var >= INTS => "bool".into(),
                0 => {
                    values.remove(1);
                    format!("{values:?}").replace('[', "{").replace(']', "}")
                }
                1 if open => {
                    rules += &format!("constraint int_le({low}, v{var});\n");
                    rules += &format!("constraint int_lin_le([2], [v{var}], {});\n", 2 * high + 1);
                    "int".into()
                }
                _ => format!("{low}..{high}"),
            };
            let is_shown = var == 0 || case.random.below(3) == 0;
            case.shown.extend(is_shown.then_some(var));
            let annotation = if is_shown { " :: output_var" } else { "" };
            case.text += &format!("var {kind}: v{var}{annotation};\n");
            let longer =
                |row: &Vec<i64>| Vec::from_iter(values.iter().map(|&x| [&row[..], &[x]].concat()));
            case.solutions = case.solutions.iter().flat_map(longer).collect();
        }
        case.text += &rules;
        case
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as u32) as usize]
    }

    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.random.below((high - low + 1) as u32))
    }

    fn entry(&mut self, kind: char) -> Entry {
        let is_var = self.random.below(6) > 0;
        match kind {
            'i' | 'I' | 'J' if is_var => Entry::Var(self.random.below(INTS as u32) as usize),
            'b' | 'B' | 'C' if is_var => {
                Entry::Var(INTS + self.random.below(BOOLS as u32) as usize)
            }
            'b' | 'B' | 'C' | 'F' => Entry::Constant(self.between(0, 1)),
            'A' | 'T' | 'S' => Entry::Constant(self.between(0, 3)),
            '0'..='9' => Entry::Constant(kind as i64 - '0' as i64),
            _ => Entry::Constant(self.between(-2, 3)),
        }
    }

    fn argument(&mut self, kind: char, length: i64) -> (String, Vec<Entry>) {
        let count = match kind {
            'I' | 'B' | 'K' | 'F' => length,
            'J' | 'C' | 'S' => self.between(0, 3),
            'T' => length * self.between(0, 9),
            'A' => 6,
            _ => 1,
        };
        let entries = Vec::from_iter((0..count).map(|_| self.entry(kind)));
        let words = entries.iter().map(|entry| match *entry {
            Entry::Var(var) => format!("v{var}"),
            Entry::Constant(value) if "bBCF".contains(kind) => (value == 1).to_string(),
            Entry::Constant(value) => value.to_string(),
        });
        let words = Vec::from_iter(words).join(", ");
        let text = match kind {
            'S' => format!("{{{words}}}"),
            'A'..='Z' => format!("[{words}]"),
            _ => words,
        };
        (text, entries)
    }

    /// Adds a constraint with this predicate, but if it leaves no solution then only now and then.
    pub fn constrain(&mut self, predicate: usize) {
        let (name, kinds, meaning) = PREDICATES[predicate];
        let endings = ["", "_reif", "_reif", "_reif", "_imp"];
        let ending = self.pick(&endings[..if predicate < REIFIED { 5 } else { 1 }]);
        let length = self.between(kinds.contains('T').into(), 4);
        let kinds = kinds.chars().chain((!ending.is_empty()).then_some('b'));
        let (texts, arguments): (Vec<_>, Vec<_>) =
            kinds.map(|kind| self.argument(kind, length)).unzip();
        let annotation = self.pick(&["", "", " :: domain", " :: bounds", " :: value_propagation"]);
        let text = format!("{name}{ending}({}){annotation}", texts.join(", "));
        self.require(&text, |values| {
            let value = |entry: &Entry| match *entry {
                Entry::Constant(value) => value,
                Entry::Var(var) => values[var],
            };
            let v = Vec::from_iter(arguments.iter().map(|all| all.iter().map(value).collect()));
            match ending {
                "" => meaning(&v),
                "_reif" => meaning(&v) == (v[v.len() - 1] == [1]),
                _ => meaning(&v) || v[v.len() - 1] == [0],
            }
        });
    }

    /// Adds a constraint of any kind, with those that define a variable most likely.
    pub fn constrain_somehow(&mut self) {
        let [x, y, offset] = [(0, 3), (0, 3), (-2, 2)].map(|(low, high)| self.between(low, high));
        match self.random.below(8) {
            0 => {
                let (weight, defined) = (self.pick(&[1, -1]), self.pick(&[x, y]));
                let text = format!(
                    "int_lin_eq([{weight}, {}], [v{x}, v{y}], {offset}) :: defines_var(v{defined})",
                    -weight
                );
                self.require(&text, |v| {
                    weight * (v[x as usize] - v[y as usize]) == offset
                });
            }
            kind => {
                let choices = if kind < 4 { REIFIED } else { PREDICATES.len() };
                let predicate = self.random.below(choices as u32);
                self.constrain(predicate as usize);
            }
        }
    }

    fn require(&mut self, text: &str, holds: impl Fn(&Vec<i64>) -> bool) {
        if self.solutions.iter().any(&holds) || self.random.below(8) == 0 {
            self.solutions.retain(holds);
            self.text += &format!("constraint {text};\n");
        }
    }

    /// A search annotation, or none.
    pub fn search(&mut self) -> String {
        let orders = "input_order first_fail anti_first_fail smallest largest occurrence \
            most_constrained max_regret dom_w_deg";
        let values = "indomain indomain_min indomain_max indomain_middle indomain_median \
            indomain_random indomain_split indomain_reverse_split indomain_split_random \
            indomain_interval outdomain_min outdomain_max outdomain_median outdomain_random";
        let [first, second] = [("int", 'J'), ("bool", 'C')].map(|(name, kind)| {
            let [order, value] =
                [orders, values].map(|all| self.pick(&Vec::from_iter(all.split(' '))));
            format!(
                "{name}_search({}, {order}, {value}, complete)",
                self.argument(kind, 0).0
            )
        });
        match self.random.below(3) {
            0 => String::new(),
            1 => format!(":: {first}"),
            _ => format!(":: seq_search([{second}, {first}])"),
        }
    }

    /// What each solution prints, in rising order.
    pub fn printed(&self) -> Vec<Vec<i64>> {
        let shown = |values: &Vec<i64>| self.shown.iter().map(|&var| values[var]).collect();
        let mut printed = Vec::from_iter(self.solutions.iter().map(shown));
        printed.sort();
        printed.dedup();
        printed
    }
}
