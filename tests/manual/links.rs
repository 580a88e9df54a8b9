//! The manual's links lead somewhere. `src/guide.rs` says how they are written.

use std::collections::BTreeSet;
use std::fs;

/// The names of the Markdown files in `docs`.
fn pages() -> Vec<String> {
    let entries = fs::read_dir("docs").unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let pages: Vec<_> = names.filter(|name| name.ends_with(".md")).collect();
    assert!(!pages.is_empty());
    pages
}

/// A page's text without its fenced code.
fn prose(page: &str) -> String {
    let text = fs::read_to_string(format!("docs/{page}")).expect(page);
    text.split("\n```").step_by(2).collect()
}

fn anchor(heading: &str) -> String {
    let mut anchor = heading.trim().to_lowercase().replace(' ', "-");
    anchor.retain(|it| it.is_alphanumeric() || it == '-' || it == '_');
    anchor
}

#[test]
fn every_link_leads_to_the_same_heading_in_markdown_and_in_rustdoc() {
    for page in pages() {
        let text = prose(&page);
        let (head, body) = text
            .split_once("<!-- Rustdoc starts here. -->")
            .expect(&page);
        let body: String = body.split('`').step_by(2).collect();
        assert!(!body.contains(".md"), "{page}: define links in the head");
        let labels = body
            .split("][")
            .skip(1)
            .filter_map(|it| it.split(']').next());
        let mut wanted = BTreeSet::new();
        for label in labels {
            let (module, section) = label.split_at(label.find('#').unwrap_or(label.len()));
            let file = module.replace('_', "-") + ".md";
            let linked = prose(&file);
            let mut headings = linked.lines().filter_map(|line| line.split_once("## "));
            assert!(
                section.is_empty() || headings.any(|it| anchor(it.1) == section[1..]),
                "{page}: {label} is no heading"
            );
            wanted.insert(format!("[{label}]: {file}{section}"));
        }
        let defined = head.lines().filter(|line| line.starts_with('['));
        assert_eq!(wanted, defined.map(String::from).collect(), "{page}");
    }
}

#[test]
fn every_page_is_in_the_guide_and_in_the_readme() {
    let (guide, readme) = (
        include_str!("../../src/guide.rs"),
        include_str!("../../README.md"),
    );
    for page in pages() {
        let module = page.trim_end_matches(".md").replace('-', "_");
        assert!(
            guide.contains(&format!("page!({module}, \"{page}\"")),
            "{page}"
        );
        assert!(guide.contains(&format!("]({module}) |")), "{page}");
        assert!(readme.contains(&page), "{page}");
    }
}
