//! A lesson's Markdown as plain nodes. There is no node for HTML, images or outside links,
//! so a lesson cannot bring script or make a request.

use crate::deed::Deed;
use crate::pointer::Pointer;
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};
use scenario::{Result, Scenario, link};
use serde::Serialize;

const MOST_NESTING: usize = 16;
const MOST_LINKS: usize = 50;
/// Every button unpacks its scenario's texts, which would take seconds if many were long.
const MOST_BUTTON_BYTES: usize = 2 * 1024 * 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Prose {
    /// An HTML element's name, `text`, `prediction` for the place of a step's next one, `scenario` for a button
    /// that follows the link in `text`, `pointer`, `task` for a choice, or `deed` for the one that is written in `text`.
    pub tag: &'static str,
    pub text: String,
    pub children: Vec<Prose>,
    pub pointer: Option<Pointer>,
}

impl Prose {
    pub(crate) fn new(tag: &'static str, text: &str) -> Self {
        Self { tag, text: text.into(), children: vec![], pointer: None }
    }

    pub(crate) fn plain(&self) -> String {
        match self.tag {
            "text" => self.text.clone(),
            "code" => format!("`{}`", self.text),
            _ => self.children.iter().map(Self::plain).collect(),
        }
    }

    /// It and all that is within it, in reading order.
    pub fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }
}

/// Links that start with `#` are changes to `scenario`. The text begins after `lines_before` lines of its file.
pub fn blocks(markdown: &str, lines_before: usize, scenario: &Scenario) -> Result<Vec<Prose>> {
    let parser = Parser::new_ext(markdown, Options::ENABLE_TASKLISTS | Options::ENABLE_TABLES);
    let events: Vec<_> = parser.into_offset_iter().collect();
    let links = events.iter().filter(|(event, _)| matches!(event, Event::Start(Tag::Link { .. }))).count();
    if links > MOST_LINKS {
        return Err(format!(
            "The text has {links} links, over the limit of {MOST_LINKS}. Make it two lessons."
        ));
    }
    let (mut open, mut text_bytes) = (vec![Prose::default()], 0);
    for (event, range) in events {
        let blame = |fault: String| {
            format!("Line {}: {fault}", lines_before + 1 + markdown[..range.start].matches('\n').count())
        };
        let node = match event {
            Event::Start(tag) => {
                if open.len() > MOST_NESTING {
                    return Err(blame(format!(
                        "The text is {} parts deep here, over the limit of {MOST_NESTING}.",
                        open.len()
                    )));
                }
                open.push(begin(&tag, scenario, &mut text_bytes).map_err(blame)?);
                continue;
            }
            Event::End(_) => {
                let mut node = open.pop().unwrap_or_default();
                if node.tag == "span" && node.plain() != node.text {
                    node.children.push(Prose::new("text", &format!(" ({})", node.text)));
                }
                if node.tag == "thead" {
                    node.children.iter_mut().for_each(|cell| cell.tag = "th");
                    node.tag = "tr";
                }
                node
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Prose::new("text", &text),
            Event::Code(text) => Prose::new("code", &text),
            Event::TaskListMarker(is_ticked) => Prose::new("task", if is_ticked { "x" } else { "" }),
            Event::HardBreak => Prose::new("br", ""),
            _ => Prose::new("text", " "),
        };
        if let Some(parent) = open.last_mut() {
            parent.children.push(node);
        }
    }
    Ok(open.swap_remove(0).children)
}

fn begin(tag: &Tag, scenario: &Scenario, text_bytes: &mut usize) -> Result<Prose> {
    let name = match tag {
        Tag::Image { .. } => {
            return Err("A lesson cannot show images, because the page makes no requests.".into());
        }
        Tag::Link { dest_url, .. } if dest_url.starts_with('#') || dest_url.contains("#v=") => {
            let link = link::read_onto(scenario.clone(), dest_url).whole()?;
            *text_bytes += link.scenario.texts.values().map(|plan| plan.len()).sum::<usize>();
            source::check_size("With this button, the text behind them all", *text_bytes, MOST_BUTTON_BYTES)?;
            return Ok(Prose::new("scenario", dest_url));
        }
        Tag::Link { dest_url, .. } if let Some(target) = dest_url.strip_prefix("show:") => {
            return Ok(Prose {
                pointer: Some(Pointer::parse(target, scenario)?),
                ..Prose::new("pointer", "")
            });
        }
        Tag::Link { dest_url, .. } if let Some(deed) = dest_url.strip_prefix("done:") => {
            return Deed::parse(deed, scenario).map(|_| Prose::new("deed", deed));
        }
        // Any other address is shown as text.
        Tag::Link { dest_url, .. } => return Ok(Prose::new("span", dest_url)),
        Tag::Heading { level: HeadingLevel::H1 | HeadingLevel::H2, .. } => "step",
        Tag::Heading { .. } => "h4",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(None) => "ul",
        Tag::List(Some(_)) => "ol",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead => "thead",
        Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "p",
    };
    Ok(Prose::new(name, ""))
}
