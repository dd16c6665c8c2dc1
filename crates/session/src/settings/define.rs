//! The types that are made from the table, so that none of them can lack a setting.

/// Each row is `Variant(field: Type = default), parser, ROW;`. If the setting goes into a launch,
/// `=> field` before the parser names its field of `Options`.
macro_rules! define_settings {
    ($(
        $variant:ident($field:ident: $type:ty = $default:expr) $(=> $option:ident)?,
        $parse:expr, $row:expr;
    )*) => {
        /// One setting with its value. `None` leaves it to suit the program.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Setting {
            $($variant($type),)*
        }

        /// Which setting is meant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum SettingKey {
            $($variant,)*
        }

        /// A value for every setting.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Settings {
            $(pub $field: $type,)*
        }

        impl SettingKey {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn row(self) -> Row {
                match self {
                    $(Self::$variant => $row,)*
                }
            }

            /// Its value in a launch's options, unless it is no part of a launch.
            pub fn in_options(self, options: &Options) -> Option<Setting> {
                match self {
                    $($(Self::$variant => Some(Setting::$variant(options.$option.clone())),)?)*
                    _ => None,
                }
            }

            fn parse_text(self, text: &str) -> Result<Setting, String> {
                Ok(match self {
                    $(Self::$variant => Setting::$variant($parse(self.row().name, text)?.into()),)*
                })
            }
        }

        impl Setting {
            pub fn key(&self) -> SettingKey {
                match self {
                    $(Self::$variant(_) => SettingKey::$variant,)*
                }
            }

            /// The value as its parser takes it: no word if it is left open, and several for a list.
            pub fn words(&self) -> Vec<String> {
                match self {
                    $(Self::$variant(value) => value.words(),)*
                }
            }

            /// The files and folders that it names.
            pub fn paths_mut(&mut self) -> &mut [PathBuf] {
                match self {
                    $(Self::$variant(value) => value.paths_mut(),)*
                }
            }

            /// This setting when it is given again: a list grows, and any other is replaced.
            #[must_use]
            pub fn and(self, later: Self) -> Self {
                match (self, later) {
                    $((Self::$variant(it), Self::$variant(later)) => Self::$variant(it.and(later)),)*
                    (_, later) => later,
                }
            }

            fn set_option(self, options: &mut Options) {
                match self {
                    $($(Self::$variant(value) => options.$option = value,)?)*
                    _ => {}
                }
            }
        }

        impl Settings {
            pub fn get(&self, key: SettingKey) -> Setting {
                match key {
                    $(SettingKey::$variant => Setting::$variant(self.$field.clone()),)*
                }
            }

            pub fn set(&mut self, setting: Setting) {
                match setting {
                    $(Setting::$variant(value) => self.$field = value,)*
                }
            }
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    $($field: $default,)*
                }
            }
        }
    };
}

pub(super) use define_settings;
