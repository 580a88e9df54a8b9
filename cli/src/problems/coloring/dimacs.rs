//! Reading a graph in the DIMACS format: `c` comments, `p edge V E`, and `e U V` from 1.
//!
//! Its other lines say nothing about the edges: `n` weighs a vertex, and `d`, `v` and `x` record how
//! the graph was made.

use std::fmt;

use super::graph::Graph;

pub const MAX_VERTICES: u64 = 1_000_000;
pub const MAX_EDGES: u64 = 50_000_000;

/// An error or a warning about a line, counted from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub line: usize,
    pub text: String,
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.line, self.text)
    }
}

/// What a file had that its graph does not show.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Notes {
    pub warnings: Vec<Remark>,
    pub skipped_loops: usize,
}

#[derive(Clone, Copy)]
struct Header {
    line: usize,
    vertices: u32,
    edges: usize,
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    edges: Vec<(u32, u32)>,
    self_loops: usize,
    /// The line of the first self-loop, and its vertex as the file numbers it.
    first_self_loop: Option<(usize, u32)>,
    first_weight: Option<usize>,
    /// The first line of unknown kind, which is a title if a header follows.
    title: Option<usize>,
}

pub fn parse(text: &str) -> Result<(Graph, Notes), Remark> {
    if let Some((before, _)) = text.split_once('\0') {
        let line = before.matches('\n').count() + 1;
        let text = "the binary form of DIMACS (.col.b) is not read, nor any other binary file; \
            convert it to text"
            .into();
        return Err(Remark { line, text });
    }
    let mut reader = Reader::default();
    for (line, content) in (1..).zip(text.lines()) {
        (reader.read(line, content)).map_err(|text| Remark { line, text })?;
    }
    reader.finish()
}

impl Reader {
    fn read(&mut self, line: usize, content: &str) -> Result<(), String> {
        let content = content.split(['#', '%']).next().unwrap_or_default();
        let is_separator = |c: char| c.is_whitespace() || ",;\"\u{1a}".contains(c);
        // No line has more than four fields, and one more is enough to say so.
        let fields = content
            .split(is_separator)
            .filter(|field| !field.is_empty());
        let fields: Vec<&str> = fields.take(5).collect();
        let Some((kind, rest)) = fields.split_first() else {
            return Ok(());
        };
        match *kind {
            "p" | "P" => self.read_header(line, rest),
            "e" | "E" => self.read_edge(line, rest),
            _ if kind.starts_with(['c', 'C']) => Ok(()),
            _ if self.header.is_none() => {
                self.title.get_or_insert(line);
                Ok(())
            }
            "n" | "N" => {
                self.first_weight.get_or_insert(line);
                Ok(())
            }
            "d" | "D" | "v" | "V" | "x" | "X" => Ok(()),
            _ => Err(format!(
                "this line begins with {}, but must be an edge `e U V` or a comment `c ...`",
                quote(kind)
            )),
        }
    }

    fn read_header(&mut self, line: usize, fields: &[&str]) -> Result<(), String> {
        if let Some(first) = self.header {
            return Err(format!(
                "a second header; the first is on line {}",
                first.line
            ));
        }
        let &[format, vertices, edges] = fields else {
            return Err("a header must be `p edge VERTICES EDGES`".into());
        };
        if !["edge", "edges", "col"].contains(&&*format.to_ascii_lowercase()) {
            return Err(format!(
                "the format is {}, but must be edge or col",
                quote(format)
            ));
        }
        self.header = Some(Header {
            line,
            vertices: number("the number of vertices", vertices, 0, MAX_VERTICES)?,
            edges: number("the number of edges", edges, 0, MAX_EDGES)? as usize,
        });
        Ok(())
    }

    fn read_edge(&mut self, line: usize, fields: &[&str]) -> Result<(), String> {
        let header = (self.header).ok_or("an edge before the header `p edge VERTICES EDGES`")?;
        let &[a, b] = fields else {
            return Err("an edge must be `e U V`, with two vertices and nothing else".into());
        };
        if header.vertices == 0 {
            return Err("an edge, but the header says that there are no vertices".into());
        }
        let vertex = |field| number("a vertex", field, 1, header.vertices.into());
        let (a, b) = (vertex(a)?, vertex(b)?);
        if a == b {
            self.self_loops += 1;
            self.first_self_loop.get_or_insert((line, a));
        } else {
            self.edges.push((a - 1, b - 1));
        }
        Ok(())
    }

    fn finish(self) -> Result<(Graph, Notes), Remark> {
        let header = self.header.ok_or_else(|| Remark {
            line: self.title.unwrap_or(1),
            text: "not a DIMACS graph: there is no header `p edge VERTICES EDGES`".into(),
        })?;
        let listed = self.edges.len() + self.self_loops;
        let graph = Graph::new(header.vertices, self.edges);
        let mut warnings = Vec::new();
        // Published files count their lines, their edges, or both directions of each.
        let distinct = graph.edges().count();
        if ![listed, distinct, 2 * distinct].contains(&header.edges) {
            let text = format!(
                "the header promises {} edges, but the file lists {listed}",
                header.edges
            );
            warnings.push(Remark {
                line: header.line,
                text,
            });
        }
        if let Some((line, vertex)) = self.first_self_loop {
            let text = match self.self_loops - 1 {
                0 => format!("skipped the self-loop on vertex {vertex}"),
                more => format!("skipped the self-loop on vertex {vertex}, and {more} more"),
            };
            warnings.push(Remark { line, text });
        }
        if let Some(line) = self.first_weight {
            let text = "skipped the weights of the vertices; each gets one color".into();
            warnings.push(Remark { line, text });
        }
        let skipped_loops = self.self_loops;
        Ok((
            graph,
            Notes {
                warnings,
                skipped_loops,
            },
        ))
    }
}

fn number(what: &str, field: &str, least: u64, most: u64) -> Result<u32, String> {
    let number = field.parse().ok().filter(|n| (least..=most).contains(n));
    number.map(|number: u64| number as u32).ok_or_else(|| {
        let field = quote(field);
        format!("{what} is {field}, but must be a whole number from {least} to {most}")
    })
}

/// A field as a message shows it. It is shortened and escaped, because a file may hold anything.
fn quote(field: &str) -> String {
    let shown: String = field.chars().take(24).collect();
    let cut = if shown.len() < field.len() { "..." } else { "" };
    format!("`{}{cut}`", shown.escape_debug())
}
