export const LIST_PATH = '/admin/veranstaltungen';
export const CREATE_PATH = `${LIST_PATH}/create`;
export const WIZARD_PATH = `${CREATE_PATH}/information`;
export const SIMPLE_PATH = `${CREATE_PATH}/simple-event`;
export const EDIT_PATH = `${LIST_PATH}/edit`;

export const editEventHref = ({ id }: { id: string }): string => `${EDIT_PATH}?id=${id}`;
