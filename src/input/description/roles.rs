//! What each value is for: which are sizes, and which are pairs of indices.

use super::expression::{Expression, Id, Span};
use super::model::{Block, BlockId, Demand, Line, Model, Pair, Size, Step, WHOLE};
use crate::input::shapes::GraphRules;

/// A list that is never longer adds no dimension to speak of.
const SHORT: i128 = 32;

pub(super) fn assign(model: &mut Model) {
    for index in 1..model.blocks.len() {
        let block = &model.blocks[index];
        model.blocks[index].pairs = block
            .lines()
            .filter_map(|line| pair(model, block, line))
            .collect();
    }
    let mut sizes = vec![None; model.variables.len()];
    let mut note = |ids: Vec<Id>, dimensions: u32| {
        for id in ids {
            sizes[id] = sizes[id].max(Some(dimensions));
        }
    };
    for (id, variable) in model.variables.iter().enumerate() {
        let dimensions = dimensions(model, id);
        let counts = model
            .outwards(variable.block)
            .map(|block| &model.blocks[block].count);
        counts
            .chain(&variable.length)
            .for_each(|count| note(count.variables(), dimensions));
        variable
            .pattern()
            .inspect(|pattern| note(pattern.variables(), dimensions));
    }
    for block in &model.blocks {
        note(block.count.variables(), 1);
        note(
            block.pairs.iter().filter_map(|pair| pair.nodes).collect(),
            1,
        );
    }
    for (variable, dimensions) in model.variables.iter_mut().zip(sizes) {
        variable.size = dimensions.map(|dimensions| Size::Items { dimensions });
    }
    for index in 1..model.blocks.len() {
        let block = &model.blocks[index];
        let Expression::Variable(count) = block.count else {
            continue;
        };
        let nodes = block
            .pairs
            .iter()
            .find_map(|pair| pair.nodes.filter(|&nodes| nodes < count));
        if is_tests(model, index) {
            model.variables[count].size = Some(Size::Tests);
        } else if let Some(nodes) = nodes {
            model.variables[count].size = Some(Size::Pairs { nodes });
        }
    }
}

/// How many long lists the variable is in, its own letters included.
pub(super) fn dimensions(model: &Model, id: Id) -> u32 {
    let variable = &model.variables[id];
    let blocks = model
        .outwards(variable.block)
        .filter(|&block| !is_tests(model, block));
    let lists = blocks
        .map(|block| &model.blocks[block].count)
        .chain(&variable.length);
    let lengths = lists
        .map(|length| model.span(length))
        .chain(variable.pattern().map(|_| variable.span));
    lengths.filter(|length| length.most > SHORT).count().max(1) as u32
}

/// Whether its rounds are inputs in their own right, each with sizes of its own.
fn is_tests(model: &Model, index: BlockId) -> bool {
    let block = &model.blocks[index];
    let Expression::Variable(count) = block.count else {
        return false;
    };
    let is_own = |length: &Expression| !length.precedes(block.variables.start);
    let has_own_sizes = model.variables[block.variables.clone()]
        .iter()
        .any(|variable| {
            is_own(&model.blocks[variable.block].count)
                || variable.length.as_ref().is_some_and(is_own)
                || variable.pattern().is_some_and(|pattern| {
                    variable.span.most > SHORT && pattern.width().is_none_or(is_own)
                })
        });
    // Lines such as `k a[k]` are more often one problem's lists. Only the name tells them apart.
    let is_one_line = block.is_choice || matches!(block.steps[..], [Step::Line(_)]);
    let is_named_so = model.variables[count].name.eq_ignore_ascii_case("t");
    let is_first = count == 0;
    block.parent == Some(WHOLE)
        && has_own_sizes
        && (is_named_so || is_first && !is_one_line && block.variables.start == 1)
}

fn pair(model: &Model, block: &Block, line: &Line) -> Option<Pair> {
    let rules = || block.rules.iter().map(|&rule| &model.rules[rule]);
    let is_single_number = |&id: &Id| {
        let variable = &model.variables[id];
        variable.length.is_none() && variable.pattern().is_none() && variable.places() == 0
    };
    let ids: Vec<Id> = line.variables().filter(is_single_number).collect();
    let counter = |end: Id| {
        let bounds = model.variables[end].limits.most.iter();
        bounds
            .flat_map(|(bound, _)| bound.variables())
            .filter(|&id| id < block.variables.start)
            .max()
    };
    let stated = rules().find_map(|rule| match rule.demand {
        Demand::Simple([one, other])
        | Demand::Connected {
            ends: [one, other], ..
        } if ids.contains(&rule.last) => Some([one.min(other), one.max(other)]),
        _ => None,
    });
    let is_shaped_otherwise = |id: Id| {
        let is_about_it = |&rule: &usize| match &model.rules[rule].demand {
            Demand::Distinct(ids) => ids.len() == 1,
            _ => true,
        };
        model.variables[id].rules.iter().any(is_about_it)
    };
    let ends = stated.or_else(|| {
        let mut neighbours = ids.windows(2).map(|two| [two[0], two[1]]);
        neighbours.find(|&[one, other]| {
            counter(one).is_some()
                && counter(one) == counter(other)
                && !is_shaped_otherwise(one)
                && !is_shaped_otherwise(other)
        })
    })?;
    let node = Span::only(model.variables[ends[1]].span.least);
    let as_a_loop = |id| {
        if ends.contains(&id) {
            node
        } else {
            model.variables[id].span
        }
    };
    let checks = model.variables[ends[1]].checks.iter();
    let mut graph = GraphRules {
        no_loops: checks
            .filter(|check| check.variables().contains(&ends[0]))
            .any(|check| !check.may_hold(&as_a_loop)),
        ..GraphRules::default()
    };
    for rule in rules().filter(|rule| rule.last == ends[1]) {
        match &rule.demand {
            Demand::Simple(_) => (graph.no_loops, graph.no_repeats) = (true, true),
            Demand::Distinct(_) => graph.no_repeats = true,
            Demand::Connected { .. } => graph.connected = true,
            _ => {}
        }
    }
    Some(Pair {
        ends,
        nodes: counter(ends[1]),
        rules: graph,
    })
}
