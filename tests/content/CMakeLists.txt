throng_test(content SOURCES documents_test.cpp expression_test.cpp tree_xml_test.cpp)
