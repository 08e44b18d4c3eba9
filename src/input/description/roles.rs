//! What each value is for: which are sizes, and which are pairs of indices.

use super::comparison::Comparison;
use super::expression::{Expression, Id, Span};
use super::model::{Block, BlockId, Line, Model, Pair, RuleKind, Size, Step, WHOLE};
use super::pattern::Pattern;
use crate::input::shapes::GraphRules;

/// A list that is never longer than this does not count as a dimension.
const SHORT: i128 = 32;

pub(super) fn assign(model: &mut Model) {
    for index in 1..model.blocks.len() {
        let block = &model.blocks[index];
        let pairs = block.lines().filter_map(|line| pair(model, block, line));
        model.blocks[index].pairs = pairs.collect();
    }
    let sizes = sizes(model);
    for (variable, size) in model.variables.iter_mut().zip(sizes) {
        variable.size = size.filter(|_| variable.is_chosen());
    }
}

/// For each variable, what it counts, if anything.
fn sizes(model: &Model) -> Vec<Option<Size>> {
    let as_items =
        |dimensions: Option<u32>| dimensions.map(|dimensions| Size::Items { dimensions });
    let mut sizes: Vec<_> = counted_dimensions(model)
        .into_iter()
        .map(as_items)
        .collect();
    for (index, block) in model.blocks.iter().enumerate() {
        let Expression::Variable(count) = block.count else {
            continue;
        };
        let mut nodes = block.pairs.iter().filter_map(|pair| pair.nodes);
        if is_tests(model, index) {
            sizes[count] = Some(Size::Tests);
        } else if let Some(nodes) = nodes.find(|&nodes| nodes < count) {
            sizes[count] = Some(Size::Pairs { nodes });
        }
    }
    sizes
}

/// For each variable that is a size, the most dimensions of anything whose size it gives.
fn counted_dimensions(model: &Model) -> Vec<Option<u32>> {
    let mut most = vec![None; model.variables.len()];
    let mut note = |sizes: Vec<Id>, dimensions: u32| {
        for size in sizes {
            most[size] = most[size].max(Some(dimensions));
        }
    };
    for (id, variable) in model.variables.iter().enumerate() {
        let blocks = model.outwards(variable.block);
        let counts = blocks.map(|block| &model.blocks[block].count);
        let lengths = counts.chain(&variable.length);
        let mut sizes: Vec<Id> = lengths.flat_map(Expression::variables).collect();
        sizes.extend(variable.pattern().into_iter().flat_map(Pattern::variables));
        note(sizes, dimensions(model, id));
    }
    for block in &model.blocks {
        let mut sizes = block.count.variables();
        sizes.extend(block.pairs.iter().filter_map(|pair| pair.nodes));
        note(sizes, 1);
    }
    most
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

/// Whether the block's rounds are tests: inputs in their own right, each with sizes of its own.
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
    // Lines such as `k a[k]` are more often the lists of one test. Only the count's name tells the
    // two apart.
    let is_one_line = block.is_choice || matches!(block.steps[..], [Step::Line(_)]);
    let is_named_so = model.variables[count].name.eq_ignore_ascii_case("t");
    let is_first = count == 0;
    block.parent == Some(WHOLE)
        && has_own_sizes
        && (is_named_so || is_first && !is_one_line && block.variables.start == 1)
}

/// The two fields of a repeated line that are the ends of an edge or of a range, if it has them.
fn pair(model: &Model, block: &Block, line: &Line) -> Option<Pair> {
    let is_single_number = |&id: &Id| {
        let variable = &model.variables[id];
        variable.length.is_none() && variable.is_whole_number()
    };
    let ids: Vec<Id> = line.variables().filter(is_single_number).collect();
    let counter = |end: Id| {
        let bounds = model.variables[end].limits.most.iter();
        let mentioned = bounds.flat_map(|(bound, _)| bound.variables());
        mentioned.filter(|&id| id < block.variables.start).max()
    };
    let mut rules = block.rules.iter().map(|&rule| &model.rules[rule]);
    let stated = rules.find_map(|rule| match rule.kind {
        RuleKind::Simple(ends) | RuleKind::Connected { ends, .. } if ids.contains(&rule.last) => {
            Some([ends[0].min(ends[1]), ends[0].max(ends[1])])
        }
        _ => None,
    });
    // A rule about one field alone decides that field's shape.
    let is_free = |id: Id| {
        let is_about_several = |kind: &_| matches!(kind, RuleKind::Distinct(ids) if ids.len() > 1);
        model.rule_kinds(id).all(is_about_several) && !model.variables[id].is_linked()
    };
    let are_alike = |&[one, other]: &[Id; 2]| {
        counter(one).is_some() && counter(one) == counter(other) && is_free(one) && is_free(other)
    };
    let ends = stated.or_else(|| ids.windows(2).map(|two| [two[0], two[1]]).find(are_alike))?;
    Some(Pair {
        ends,
        nodes: counter(ends[1]),
        rules: graph_rules(model, block, ends),
    })
}

fn graph_rules(model: &Model, block: &Block, ends: [Id; 2]) -> GraphRules {
    let second = &model.variables[ends[1]];
    let as_a_loop = |id| match ends.contains(&id) {
        true => Span::only(second.span.least),
        false => model.variables[id].span,
    };
    let forbids_loops =
        |check: &Comparison| check.variables().contains(&ends[0]) && !check.may_hold(&as_a_loop);
    let mut graph = GraphRules {
        no_loops: second.checks.iter().any(forbids_loops),
        ..GraphRules::default()
    };
    let rules = block.rules.iter().map(|&rule| &model.rules[rule]);
    for rule in rules.filter(|rule| rule.last == ends[1]) {
        match &rule.kind {
            RuleKind::Simple(_) => (graph.no_loops, graph.no_repeats) = (true, true),
            RuleKind::Distinct(_) => graph.no_repeats = true,
            RuleKind::Connected { .. } => graph.connected = true,
            _ => {}
        }
    }
    graph
}
