//! What a node is for. Grammars mostly agree on their names, so one table serves them all.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Block,
    Function,
    Parameters,
    Call,
    Arguments,
    Subscript,
    Member,
    Binary,
    Unary,
    Update,
    Assignment,
    Declaration,
    Declarator,
    /// A node whose first part is the name of a new variable.
    Binding,
    /// The size of an array, or what holds it.
    Dimension,
    Loop,
    If,
    Switch,
    Case,
    Jump,
    Parentheses,
    List,
    Identifier,
    Number,
    Text,
    /// A macro's body, which is not parsed.
    Raw,
    /// Comments, imports and the like, which are never edited.
    Inert,
    Other,
}

pub(super) const COMMON: &[(Role, &str)] = &[
    (
        Role::Block,
        "block compound_statement constructor_body module program statement_block",
    ),
    (
        Role::Function,
        "arrow_function constructor_declaration function_declaration function_definition \
         function_expression function_item method_declaration method_definition",
    ),
    (
        Role::Parameters,
        "formal_parameters parameter_list parameters",
    ),
    (
        Role::Call,
        "call call_expression macro_invocation method_invocation new_expression object_creation_expression",
    ),
    (Role::Arguments, "argument_list arguments"),
    (
        Role::Subscript,
        "array_access index_expression subscript subscript_expression",
    ),
    (
        Role::Member,
        "attribute field_access field_expression member_expression",
    ),
    (
        Role::Binary,
        "binary_expression binary_operator boolean_operator comparison_operator range_expression",
    ),
    (Role::Unary, "not_operator unary_expression unary_operator"),
    (Role::Update, "update_expression"),
    (
        Role::Assignment,
        "assignment assignment_expression augmented_assignment augmented_assignment_expression \
         compound_assignment_expr",
    ),
    (
        Role::Declaration,
        "const_item declaration field_declaration let_declaration lexical_declaration \
         local_variable_declaration static_item variable_declaration",
    ),
    (Role::Declarator, "init_declarator variable_declarator"),
    (Role::Dimension, "array_declarator dimensions_expr"),
    (
        Role::Loop,
        "do_statement enhanced_for_statement for_expression for_in_statement for_range_loop \
         for_statement loop_expression while_expression while_statement",
    ),
    (Role::If, "elif_clause if_expression if_statement"),
    (Role::Switch, "switch_expression switch_statement"),
    (
        Role::Case,
        "case_statement labeled_statement switch_block_statement_group switch_case switch_default",
    ),
    (
        Role::Jump,
        "break_statement continue_statement return_statement",
    ),
    (
        Role::Parentheses,
        "condition_clause parenthesized_expression",
    ),
    (
        Role::List,
        "array array_expression array_initializer expression_list initializer_list list \
         pattern_list tuple tuple_expression tuple_pattern array_pattern",
    ),
    (Role::Identifier, "identifier"),
    (
        Role::Number,
        "decimal_floating_point_literal decimal_integer_literal float float_literal \
         hex_integer_literal integer integer_literal number number_literal",
    ),
    (
        Role::Text,
        "char_literal character_literal string string_literal",
    ),
    (Role::Raw, "preproc_arg"),
    (
        Role::Inert,
        "annotation attribute_item block_comment comment decorator future_import_statement \
         import_declaration import_from_statement import_statement inner_attribute_item \
         line_comment marker_annotation package_declaration preproc_call preproc_include \
         use_declaration using_declaration",
    ),
];
